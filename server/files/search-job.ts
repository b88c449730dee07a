import { setImmediate } from "node:timers/promises";
import { explore, exploreEachFault } from "../../engine/explore/explore.ts";
import type { SearchReport } from "../../engine/explore/report.ts";
import type { Runnable } from "../../engine/scenario/host.ts";
import { virtualProgram } from "../../engine/schedule/virtual-program.ts";
import type { ExploreJob } from "./job.ts";
import { withUsedSources } from "./used-sources.ts";

export async function searchJob(
  runnable: Runnable,
  { faults, limits }: ExploreJob,
  signal: AbortSignal,
): Promise<SearchReport[]> {
  const program = virtualProgram(runnable, () => setImmediate());
  const options = { limits, signal, breathe: () => setImmediate() };
  const reports = faults
    ? [await explore(program, { ...options, faults })]
    : await exploreEachFault(program, options);
  const trimmed = (found: SearchReport["violations"]) =>
    found.map((one) => ({ ...one, trace: withUsedSources(one.trace) }));
  return reports.map((one) => ({
    ...one,
    violations: trimmed(one.violations),
    observations: trimmed(one.observations),
  }));
}
