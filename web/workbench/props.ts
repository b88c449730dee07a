import type { ReactNode } from "react";
import type { FaultBudget } from "../../engine/schedule/faults.ts";
import type { SearchReport } from "../../engine/search/report.ts";
import type { Trace } from "../../engine/trace/trace.ts";
import type { Offer } from "./offers.ts";
import type { ChangeSelection, Selection } from "./selection.ts";

export interface WorkbenchProps {
  readonly selection: Selection;
  readonly onChange: ChangeSelection;
  readonly offers: readonly Offer[];
  readonly heading?: ReactNode;
  /** Parts of the address that could not be used. */
  readonly refused?: readonly string[];
  /** What Step allows, and what Explore starts with. */
  readonly faults?: FaultBudget | undefined;
  /** Shown under the start line, until something runs. */
  readonly welcome?: ReactNode;
  readonly onRaced?: (trace: Trace) => void;
  /** The learner's own moves broke a property, using these faults. */
  readonly onBroken?: (trace: Trace, faults: FaultBudget) => void;
  readonly onSearched?: (report: SearchReport) => void;
}
