import { RefusedError } from "../scenario/errors.ts";
import type { Machine } from "../schedule/machine.ts";
import type { SerialRuns } from "../schedule/serial.ts";
import { isLock } from "../trace/ownership.ts";
import type { Subject } from "../trace/trace.ts";
import type { SearchReport } from "./report.ts";

/** Signs that a finished search holds only because its properties never had a chance to break. */
export function vacuityWarnings(
  { subject, behaviours, takenLocks }: Machine,
  serialRuns: SerialRuns | undefined,
): Pick<SearchReport, "unchecked" | "unusedLocks"> {
  const { judgedBy, locks } = subject;
  const held = behaviours.treeNodes.some(({ snapshot }) => snapshot.holding.length > 0);
  // A scenario is about locks if it is judged by `deadlock`, or by `foreign-release` without `two-holders`.
  const aboutLocks =
    judgedBy.includes("deadlock") ||
    (judgedBy.includes("foreign-release") && !judgedBy.includes("two-holders"));
  const checked =
    judgedBy.includes("check") ||
    (serialRuns?.compared && !serialRuns.gaveUp) ||
    (judgedBy.includes("two-holders") && held) ||
    (aboutLocks && (held || takenLocks.size > 0));
  const unusedLocks = locks.filter((lock) => ![...takenLocks].some((key) => isLock([lock], key)));
  return { ...(!checked && { unchecked: true }), ...(unusedLocks.length > 0 && { unusedLocks }) };
}

/** Refuses a user's scenario that holds only because no thread took any of its `locks`. */
export function refuseUnusedLocks({ locks }: Subject, reports: readonly SearchReport[]): void {
  if (!reports.every(({ unusedLocks }) => unusedLocks?.length === locks.length)) return;
  const names = locks.map((lock) => JSON.stringify(lock)).join(" or ");
  throw new RefusedError(
    `No thread ever took ${names}, so "locks" checks nothing. Name its keys as Redis sees them, with any keyPrefix or library's prefix, or leave it out.`,
  );
}
