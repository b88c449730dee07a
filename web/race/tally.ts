import type { Subject, Trace } from "../../engine/trace/trace.ts";
import type { ResponseOf } from "../../server/wire/responses.ts";

/** The live runs that ended in one outcome. */
export interface Tally {
  readonly outcome: unknown;
  readonly runs: number;
  /** How many of them broke a judged property. */
  readonly broken: number;
  /** The first of them. */
  readonly trace?: Trace | undefined;
}

export type Sample = Pick<ResponseOf<"sample">, "outcome" | "verdict" | "trace">;

export const outcomeText = (outcome: unknown): string =>
  typeof outcome === "string" ? outcome : JSON.stringify(outcome ?? null);

export function byOutcome(
  { outcome: a }: Pick<Tally, "outcome">,
  { outcome: b }: Pick<Tally, "outcome">,
): number {
  return typeof a === "number" && typeof b === "number"
    ? a - b
    : outcomeText(a).localeCompare(outcomeText(b));
}

/** The tallies, in order of outcome, with one more run counted. */
export function addSample(tallies: readonly Tally[], { outcome, verdict, trace }: Sample): Tally[] {
  const before = tallies.find((tally) => JSON.stringify(tally.outcome) === JSON.stringify(outcome));
  const after = {
    outcome,
    runs: (before?.runs ?? 0) + 1,
    broken: (before?.broken ?? 0) + (verdict === "broken" ? 1 : 0),
    trace: before?.trace ?? trace,
  };
  return [...tallies.filter((tally) => tally !== before), after].sort(byOutcome);
}

export const runsIn = (tallies: readonly Tally[]): number => tallies.reduce((sum, { runs }) => sum + runs, 0);

const MOST_BARS = 31;

/** Adds an empty tally for each number of deductions that no run made, so that the axis is even. */
export function withGaps(tallies: readonly Tally[], subject: Subject | undefined): readonly Tally[] {
  const start = subject?.ledger && subject.params[subject.ledger.key];
  if (!subject?.ledger || start === undefined || subject.threads > MOST_BARS) return tallies;
  const { amount } = subject.ledger;
  const gaps = Array.from({ length: subject.threads }, (_, index) => start - (index + 1) * amount)
    .filter((outcome) => !tallies.some((tally) => tally.outcome === outcome))
    .map((outcome) => ({ outcome, runs: 0, broken: 0 }));
  return [...tallies, ...gaps].sort(byOutcome);
}
