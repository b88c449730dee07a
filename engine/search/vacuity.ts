import type { Machine } from "../schedule/machine.ts";
import { isLock } from "../trace/ownership.ts";
import type { SearchReport } from "./report.ts";

/** Signs that a finished search holds only because its properties never had a chance to break. */
export function vacuityWarnings({
  subject,
  behaviours,
  takenLocks,
}: Machine): Pick<SearchReport, "unchecked" | "unusedLocks"> {
  const { judgedBy, locks } = subject;
  const held = behaviours.treeNodes.some(({ snapshot }) => snapshot.holding.length > 0);
  // By default releases are a small part of the verdict. A scenario may make them, or waiting, its subject.
  const aboutLocks =
    judgedBy.includes("deadlock") ||
    (judgedBy.includes("foreign-release") && !judgedBy.includes("two-holders"));
  const checked =
    judgedBy.includes("check") ||
    (judgedBy.includes("two-holders") && held) ||
    (aboutLocks && (held || takenLocks.size > 0));
  const unusedLocks = locks.filter((lock) => ![...takenLocks].some((key) => isLock([lock], key)));
  return { ...(!checked && { unchecked: true }), ...(unusedLocks.length > 0 && { unusedLocks }) };
}
