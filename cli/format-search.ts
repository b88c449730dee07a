import type { FaultBudget } from "../engine/schedule/faults.ts";
import type { Bounds, SearchReport } from "../engine/search/report.ts";
import { formatCounterexample, type Presentation } from "./format-counterexample.ts";
import { grouped, PLAIN, printable, verdictMark } from "./style.ts";
import { table } from "./table.ts";

const MAX_OUTCOMES = 20;

const STOPS = {
  states: "its limit of states (--max-states)",
  memoryMb: "its limit of memory (--max-memory)",
  timeMs: "its limit of time (--max-time)",
  depth:
    "its limit of steps for one thread (--max-depth); a loop may never end, and one inside retry() would need no limit",
  cancelled: "your request",
} as const;

const UNCHECKED =
  'This says little: no "check" judges the result, and no thread ever got inside holding(). Add one of them.';

function warningsAbout(reports: readonly SearchReport[]): string[] {
  const unused = (reports[0]?.unusedLocks ?? []).filter((lock) =>
    reports.every(({ unusedLocks }) => unusedLocks?.includes(lock)),
  );
  return [
    ...(reports.every(({ unchecked }) => unchecked) ? [UNCHECKED] : []),
    ...unused.map((lock) =>
      printable(`No thread ever took "${lock}". Name keys in "locks" as Redis sees them, prefix included.`),
    ),
  ];
}

function faultsText(faults: FaultBudget): string {
  return (
    Object.entries(faults)
      .map(([kind, count]) => `${kind}=${count}`)
      .join(",") || "none"
  );
}

function countText(count: string | null, { stoppedBy }: SearchReport): string {
  return count === null ? (stoppedBy ? "unknown" : "unbounded") : grouped(count);
}

function wrongText({ wrongSchedules, verdict }: SearchReport): string {
  return wrongSchedules
    ? grouped(wrongSchedules)
    : { holds: "0", broken: "some", incomplete: "unknown" }[verdict];
}

function boundsText({ threads, params, judgedBy, opaqueTokens, randomness, replicaLag }: Bounds): string {
  const settings = [
    `threads=${threads}`,
    ...Object.entries(params).map(([name, value]) => `${name}=${value}`),
  ];
  const assumed = [
    "each thread has its own module state, like a separate process",
    "until a fault, all start at the same moment",
    ...(opaqueTokens ? ["tokens are only compared for equality"] : []),
    ...(randomness ? ["each draws one fixed sequence of random numbers"] : []),
    ...(replicaLag ? [`a replica lags by at most ${replicaLag} writes`] : []),
  ];
  return printable(
    `Bounds: ${settings.join(", ")}, and the faults shown. Judged by: ${judgedBy.join(", ")}.\nAssumed: ${assumed.join("; ")}.`,
  );
}

/** Undefined where none was found, and null where some were but could not be counted. */
type Count = string | null | undefined;

function sumOf(a: Count, b: Count): Count {
  if (a === undefined || b === undefined) return a === undefined ? b : a;
  return a && b && String(BigInt(a) + BigInt(b));
}

function outcomesTable(report: SearchReport): string[] {
  const { outcomes } = report;
  if (outcomes.every(({ value }) => value === null)) return [];
  const none = report.stoppedBy ? "none found" : "0";
  const shown = (count: Count) => (count === undefined ? none : count === null ? "some" : grouped(count));
  const rows = outcomes
    .slice(0, MAX_OUTCOMES)
    .map(({ value, schedules, right, wrong }) => [
      printable(JSON.stringify(value)),
      countText(schedules, report),
      ...[right?.schedules, wrong?.schedules, sumOf(right?.failingCheck, wrong?.failingCheck)].map(shown),
    ]);
  const more =
    outcomes.length > MAX_OUTCOMES
      ? `\n… and ${outcomes.length - MAX_OUTCOMES} more; --json has them all.`
      : "";
  return [
    table([
      [
        `Outcome (faults: ${faultsText(report.bounds.faults)})`,
        "Schedules",
        "Right",
        "Wrong",
        "Fail the check",
      ],
      ...rows,
    ]) + more,
  ];
}

/** A row for each search, and then the outcomes and counterexamples of the worst. */
export function formatSearches(
  reports: readonly SearchReport[],
  worst: SearchReport,
  presentation: Presentation = {},
): string {
  const { colours = PLAIN } = presentation;
  const rows = reports.map((report) => [
    faultsText(report.bounds.faults),
    verdictMark(colours, report.verdict),
    countText(report.schedules, report),
    wrongText(report),
    grouped(report.states),
    `${grouped(report.elapsedMs)} ms`,
    [
      ...report.violations.map(({ property }) => property),
      ...report.observations.map(({ property }) => `(${property}, not judged)`),
    ].join(", "),
  ]);
  const stops = new Set(
    reports.flatMap(({ stoppedBy }) =>
      stoppedBy ? `Not every schedule was covered: a search stopped at ${STOPS[stoppedBy]}.` : [],
    ),
  );
  const warnings = [...stops, ...warningsAbout(reports)];
  return [
    table([["Faults", "Verdict", "Schedules", "Wrong", "States", "Time", "Breaks"], ...rows]),
    [...warnings.map(colours.yellow), colours.dim(boundsText(worst.bounds))].join("\n"),
    ...outcomesTable(worst),
    ...worst.violations.map((counterexample) => formatCounterexample(counterexample, presentation)),
  ].join("\n\n");
}
