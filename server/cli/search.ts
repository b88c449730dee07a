import { setImmediate } from "node:timers/promises";
import { explore, exploreEachFault } from "../../engine/explore/explore.ts";
import type { Limits, SearchReport } from "../../engine/explore/report.ts";
import type { Runnable } from "../../engine/scenario/host.ts";
import type { FaultBudget } from "../../engine/schedule/faults.ts";
import { virtualProgram } from "../../engine/schedule/virtual-program.ts";

/** With `faults`, one search; without, one with none and then one for each kind. */
export async function search(
  runnable: Runnable,
  faults: FaultBudget | undefined,
  limits?: Partial<Limits>,
  signal?: AbortSignal,
): Promise<SearchReport[]> {
  const program = virtualProgram(runnable, setImmediate);
  const options = { limits, signal, breathe: () => setImmediate() };
  return faults ? [await explore(program, { ...options, faults })] : exploreEachFault(program, options);
}
