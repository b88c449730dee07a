import type { OutcomeCount, SearchReport } from "../../engine/search/report.ts";
import { byOutcome, runsIn, type Tally } from "../race/tally.ts";

/** One outcome, as the search counted it and as live runs met it. Shares are from 0 to 1. */
export interface OutcomeRow {
  readonly key: string;
  readonly outcome: unknown;
  /** Absent if only live runs reached it. */
  readonly found: OutcomeCount | undefined;
  readonly exactShare: number | undefined;
  readonly runs: number;
  readonly liveShare: number;
}

const keyOf = (outcome: unknown) => JSON.stringify(outcome ?? null);

/** Counts can pass the largest double, so the division is done on integers. */
const shareOf = (count: string, total: string) =>
  Number((BigInt(count) * 10n ** 300n) / BigInt(total)) / 1e300;

export function outcomeRows(
  { outcomes, schedules }: Pick<SearchReport, "outcomes" | "schedules">,
  tallies: readonly Tally[],
): OutcomeRow[] {
  const searched = new Map(outcomes.map((found) => [keyOf(found.value), found]));
  const measured = new Map(tallies.map((tally) => [keyOf(tally.outcome), tally.runs]));
  const allRuns = runsIn(tallies);
  return [...new Set([...searched.keys(), ...measured.keys()])]
    .map((key) => {
      const found = searched.get(key);
      const runs = measured.get(key) ?? 0;
      const exactShare = found?.schedules && schedules ? shareOf(found.schedules, schedules) : undefined;
      return { key, outcome: JSON.parse(key), found, exactShare, runs, liveShare: runs && runs / allRuns };
    })
    .sort(byOutcome);
}
