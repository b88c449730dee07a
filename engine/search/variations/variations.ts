/** The cases that one search covers besides the plain one. They are no faults, and they share its report. */
import { type Case, type CaseResult, type Inquiry, PLAIN_CASE, searchCase, type Variation } from "../case.ts";
import { tellingDelays } from "./delays.ts";
import { biasedDraws } from "./draws.ts";
import { lateThreads } from "./lateness.ts";
import { warmCaches } from "./script-cache.ts";
import { laterStarts } from "./starts.ts";

/** A case that one of these gave is offered to that one again, and to those after it. So they combine. */
const VARIATIONS: readonly Variation[] = [laterStarts, warmCaches, biasedDraws, tellingDelays, lateThreads];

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
