import { setImmediate } from "node:timers/promises";
import { explore, exploreEachFault, worstOf } from "../../engine/explore/explore.ts";
import type { Limits, SearchReport } from "../../engine/explore/report.ts";
import type { Runnable } from "../../engine/scenario/host.ts";
import type { FaultBudget } from "../../engine/schedule/faults.ts";
import { virtualProgram } from "../../engine/schedule/virtual-program.ts";
import { loadRunnable } from "../../lessons/catalog.ts";
import { interrupted } from "./interrupted.ts";
import { EXIT_CODES, printJson } from "./output.ts";
import type { ScenarioOptions } from "./scenario-options.ts";

export interface ExploreOptions extends ScenarioOptions {
  readonly faults?: FaultBudget;
  readonly maxStates: number;
  readonly maxMemory: number;
  /** In seconds. */
  readonly maxTime: number;
  readonly maxDepth: number;
}

function limitsOf({ maxStates, maxMemory, maxTime, maxDepth }: ExploreOptions): Limits {
  return { states: maxStates, memoryMb: maxMemory, timeMs: maxTime * 1000, depth: maxDepth };
}

/** With `faults`, one search; without, one with none and then one for each kind. */
export async function search(
  runnable: Runnable,
  faults: FaultBudget | undefined,
  limits?: Limits,
  signal?: AbortSignal,
): Promise<SearchReport[]> {
  const program = virtualProgram(runnable, setImmediate);
  const options = { limits, signal, breathe: () => setImmediate() };
  return faults ? [await explore(program, { ...options, faults })] : exploreEachFault(program, options);
}

export async function exploreCommand(target: string, options: ExploreOptions): Promise<void> {
  const { variant, threads, param: params, faults } = options;
  const runnable = await loadRunnable(target, variant, { threads, params });
  const reports = await search(runnable, faults, limitsOf(options), interrupted());
  const worst = worstOf(reports);
  const trace = worst.violations[0]?.trace;
  if (trace && options.out) await (await import("./save-trace.ts")).saveTrace(trace, options.out);
  process.exitCode = EXIT_CODES[worst.verdict];
  if (options.json) printJson(faults ? worst : { ...worst, searches: reports });
  else await (await import("./print-search.ts")).printSearch(reports, worst, options.out);
}
