import type { FaultBudget } from "../../engine/schedule/faults.ts";
import { DEFAULT_LIMITS, type Limits } from "../../engine/search/report.ts";
import { FILE_NAME } from "../../runtime/quickjs/module.ts";

export interface Question {
  readonly threads?: number | undefined;
  readonly faults?: FaultBudget | undefined;
  readonly late?: boolean | undefined;
  readonly limits?: Limits;
}

/** The command that asks the page's question about the downloaded file. */
export function commandLine({ threads, faults = {}, late, limits = DEFAULT_LIMITS }: Question): string {
  const budget = Object.entries(faults).flatMap(([fault, count]) => (count ? `${fault}=${count}` : []));
  return [
    `racelab explore ${FILE_NAME}`,
    threads && `--threads ${threads}`,
    `--faults ${budget.join(",") || "none"}`,
    late && "--late",
    // Time is the only limit that the page can set above the command's default.
    limits.timeMs > DEFAULT_LIMITS.timeMs && `--max-time ${limits.timeMs / 1000}`,
  ]
    .filter(Boolean)
    .join(" ");
}
