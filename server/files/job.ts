/** What passes between the thread that asks for a file to be run and the worker that runs it. */
import type { Limits, Progress, SearchReport } from "../../engine/explore/report.ts";
import type { Settings } from "../../engine/scenario/subject.ts";
import type { FaultBudget } from "../../engine/schedule/faults.ts";

/** A scenario file, or the text of a scenario that has no file. */
export interface Entry {
  readonly path: string;
  readonly text?: string | undefined;
}

export interface ExploreJob {
  readonly kind: "explore";
  readonly entry: Entry;
  readonly settings: Settings;
  /** Without it: no fault, and then one of each kind. */
  readonly faults?: FaultBudget | undefined;
  readonly limits?: Partial<Limits> | undefined;
}

export type Job = ExploreJob;

export interface Results {
  readonly explore: SearchReport[];
}

export interface WorkerData {
  readonly job: Job;
  /** Counts up while the worker's event loop turns. 0 until the user's code is about to run. */
  readonly pulse: Int32Array;
}

export type WorkerMessage =
  | { readonly kind: "progress"; readonly progress: Progress }
  | { readonly kind: "print"; readonly text: string }
  | { readonly kind: "done"; readonly result: Results[Job["kind"]] }
  | { readonly kind: "bad-input"; readonly message: string };

/** A global function of the worker's, which says where its code is. */
export const WHEREABOUTS = "__racelabWhereabouts";

export const OUT_OF_MEMORY = "It ran out of memory: look for an allocation that never stops.";
