import { messageOf } from "../engine/scenario/errors.ts";
import type { SearchReport } from "../engine/search/report.ts";
import { loadSource } from "../lessons/catalog.ts";
import { formatSearches } from "./format-search.ts";
import { saveTrace } from "./save-trace.ts";
import { terminalColours } from "./style.ts";

/** Prints the searches, and saves the first counterexample unless `saved` says where it already is. */
export async function printSearch(
  reports: readonly SearchReport[],
  worst: SearchReport,
  saved?: string,
): Promise<void> {
  const trace = worst.violations[0]?.trace;
  const origin = trace?.subject.origin;
  const source = origin?.kind === "lesson" ? await loadSource(origin.lesson, origin.variant) : undefined;
  console.log(formatSearches(reports, worst, { source, colours: terminalColours() }));
  if (!trace) return;
  try {
    const path = saved ?? saveTrace(trace);
    const replaying = worst.program
      ? 'Once the program is repaired, enforce it again with "racelab replay"'
      : 'Confirm it on Redis with "racelab replay"';
    console.log(`\nThe trace is in ${path}. ${replaying}, or open it in the page.`);
  } catch (error) {
    // Nobody asked for the file, so the verdict stands without it.
    console.error(messageOf(error));
  }
}
