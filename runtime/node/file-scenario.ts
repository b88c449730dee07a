import type { Params, Scenario } from "../../engine/scenario/scenario.ts";

/** A scenario in a file, whose modules may make their own ioredis clients. */
export interface FileScenario<P extends Params = Params> extends Scenario<P> {
  /** What the code gives to `new Redis()`, as URLs or "host:port": first for `redis`, then for each of `nodes`. */
  readonly addresses?: readonly string[];
}

/** Only adds types. */
export function defineScenario<P extends Params>(scenario: FileScenario<P>): FileScenario<P> {
  return scenario;
}
