import type { JudgedSet, SearchReport } from "../../engine/search/report.ts";
import { byJudgedOutcome, type JudgedOutcome, keyOf, runsIn, type Tally } from "../race/tally.ts";

/** One outcome with one verdict, as the search counted it and as live runs met it. Shares are from 0 to 1. */
export interface OutcomeRow extends JudgedOutcome {
  readonly key: string;
  /** Absent if only live runs reached it. */
  readonly found: JudgedSet | undefined;
  readonly exactShare: number | undefined;
  readonly runs: number;
  readonly liveShare: number;
}

/** Counts can pass the largest double, so the division is done on integers. */
const shareOf = (count: string, total: string) =>
  Number((BigInt(count) * 10n ** 300n) / BigInt(total)) / 1e300;

export function outcomeRows(
  { outcomes, schedules }: Pick<SearchReport, "outcomes" | "schedules">,
  tallies: readonly Tally[],
): OutcomeRow[] {
  const searched = new Map(
    outcomes
      .flatMap(({ value: outcome, right, wrong }) => [
        { outcome, verdict: "holds" as const, found: right },
        { outcome, verdict: "broken" as const, found: wrong },
      ])
      .filter(({ found }) => found)
      .map((result) => [keyOf(result), result]),
  );
  const measured = new Map(tallies.map((tally) => [keyOf(tally), tally]));
  const allRuns = runsIn(tallies);
  return [...new Map<string, JudgedOutcome>([...measured, ...searched])]
    .map(([key, { outcome = null, verdict }]) => {
      const found = searched.get(key)?.found;
      const runs = measured.get(key)?.runs ?? 0;
      const exactShare = found?.schedules && schedules ? shareOf(found.schedules, schedules) : undefined;
      return { key, outcome, verdict, found, exactShare, runs, liveShare: runs && runs / allRuns };
    })
    .sort(byJudgedOutcome);
}
