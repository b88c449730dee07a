import type { Machine } from "../schedule/machine.ts";
import { isLock } from "../trace/ownership.ts";
import type { SearchReport } from "./report.ts";

/** Signs that a finished search holds only because its properties never had a chance to break. */
export function doubtsAbout({
  subject,
  behaviours,
  takenLocks,
}: Machine): Pick<SearchReport, "unchecked" | "unusedLocks"> {
  const { judgedBy, locks } = subject;
  const held = behaviours.stages.some(({ standing }) => standing.holding.length > 0);
  const checked = judgedBy.includes("check") || (judgedBy.includes("two-holders") && held);
  const unusedLocks = locks.filter((lock) => ![...takenLocks].some((key) => isLock([lock], key)));
  return { ...(!checked && { unchecked: true }), ...(unusedLocks.length > 0 && { unusedLocks }) };
}
