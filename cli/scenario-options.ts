import type { Params } from "../engine/scenario/scenario.ts";

/** What `run` and `explore` both take. */
export interface ScenarioOptions {
  readonly threads?: number;
  readonly variant?: string;
  readonly param?: Params;
  /** Where to save the trace. */
  readonly out?: string;
  /** Where to save an interactive report. */
  readonly html?: string;
  readonly json?: boolean;
}

/** A lesson's id has no dot or slash. */
export function namesFile(target: string): boolean {
  return /[./\\]/.test(target);
}
