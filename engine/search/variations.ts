/**
 * The cases that one search covers besides the plain one. They are no faults, and they share its report.
 * Each variation looks at a case that holds, and gives the further cases that the code calls for there.
 */
import { type Case, type CaseResult, type Inquiry, PLAIN_CASE, searchCase } from "./case.ts";

type Variation = (inquiry: Inquiry, base: Case, result: CaseResult) => Promise<Case[]>;

const MAX_OVERTAKES = 256;
/** A case with no more states than this is cheap enough to search again, with threads that are later still. */
const FEW_STATES = 1000;

/** A thread that polls can be overtaken without end, so the number of times grows only while that is cheap. */
const lateThreads: Variation = async ({ bounds }, base, { traits, states, outOfOvertakes }) => {
  if (!bounds.late || !traits.includes("timers")) return [];
  if (base.overtakes === 0) return [{ ...base, overtakes: 2 * bounds.threads }];
  const grows = outOfOvertakes && states <= FEW_STATES && base.overtakes < MAX_OVERTAKES;
  return grows ? [{ ...base, overtakes: 4 * base.overtakes }] : [];
};

/** A case that one of these gave is offered to that one again, and to those after it. So they combine. */
const VARIATIONS: readonly Variation[] = [lateThreads];

/** The plain case's result first. It stops at the first case that breaks or is cut short. */
export async function searchCases(inquiry: Inquiry): Promise<CaseResult[]> {
  const results: CaseResult[] = [];
  const { bounds, limitCheck } = inquiry;
  async function holdsFrom(base: Case, variations: readonly Variation[]): Promise<boolean> {
    const result = await searchCase(inquiry, base);
    results.push(result);
    if (limitCheck.stoppedBy || result.found.some(({ property }) => bounds.judgedBy.includes(property)))
      return false;
    for (const [index, variation] of variations.entries()) {
      for (const varied of await variation(inquiry, base, result))
        if (!(await holdsFrom(varied, variations.slice(index)))) return false;
    }
    return true;
  }
  await holdsFrom(PLAIN_CASE, VARIATIONS);
  return results;
}
