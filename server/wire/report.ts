import type { SearchReport } from "../../engine/search/report.ts";
import type { Trace } from "../../engine/trace/trace.ts";

/** The id of the element in which `--html` leaves a `Report`, as JSON, for the script beside it. */
export const REPORT_ELEMENT = "racelab-report";

export type Findings =
  | { readonly kind: "run"; readonly trace: Trace }
  | { readonly kind: "explore"; readonly searches: readonly SearchReport[]; readonly worst: number };

export type Report = Findings & {
  readonly title: string;
  /** A lesson's text. A file's traces carry their own. */
  readonly source?: string | undefined;
};
