import type { Params, Scenario } from "../../engine/scenario/scenario.ts";
import type { Target } from "../program/target.ts";

/** A scenario in a file, whose modules may make their own Redis clients. */
export interface FileScenario<P extends Params = Params, S extends object = object>
  extends Omit<Scenario<P, S>, "thread"> {
  /** A function, or else a process or a request. */
  readonly thread: Scenario<P, S>["thread"] | Target;
  /** The servers that the code's own clients connect to, as URLs or "host:port": first for `redis`, then for each of `nodes`. */
  readonly addresses?: readonly string[];
  /** Modules whose importers get `shared` instead, named as this file would import them. */
  readonly standsInFor?: readonly string[];
}

/** Only adds types. */
export function defineScenario<P extends Params, S extends object>(
  scenario: FileScenario<P, S>,
): FileScenario<P, S> {
  return scenario;
}
