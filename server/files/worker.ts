/** Runs one job on a user's file. See `supervise`. */
import { setImmediate } from "node:timers/promises";
import { getHeapStatistics } from "node:v8";
import { parentPort, workerData } from "node:worker_threads";
import { explore, exploreEachFault } from "../../engine/explore/explore.ts";
import { DEFAULT_LIMITS, type Progress, type SearchReport } from "../../engine/explore/report.ts";
import { InputError, RefusedError } from "../../engine/scenario/errors.ts";
import type { Runnable } from "../../engine/scenario/host.ts";
import { virtualProgram } from "../../engine/schedule/virtual-program.ts";
import { bundle } from "./bundle.ts";
import { type ExploreJob, OUT_OF_MEMORY, WHEREABOUTS, type WorkerData, type WorkerMessage } from "./job.ts";
import { loadScenario } from "./load.ts";
import { changeToSharedObjects } from "./sandbox/shared-objects.ts";
import type { SourceLines } from "./source-lines.ts";
import { withUsedSources } from "./used-sources.ts";

const PULSE_MS = 50;

const { job, pulse }: WorkerData = workerData;
const post = (message: WorkerMessage) => parentPort?.postMessage(message);
const cancelled = new AbortController();
parentPort?.on("message", () => cancelled.abort());

function reportToSupervisor(lines: SourceLines): void {
  const beat = () => {
    Atomics.add(pulse, 0, 1);
    // Buffers live outside the heap, so the worker's own limit misses them.
    if (getHeapStatistics().external_memory < DEFAULT_LIMITS.memoryMb * 2 ** 20) return;
    post({
      kind: "bad-input",
      message: lines.locate(`The code was stopped. ${OUT_OF_MEMORY}`, "", undefined),
    });
  };
  beat();
  setInterval(beat, PULSE_MS);
  Reflect.set(globalThis, WHEREABOUTS, () => {
    const { stack = "" } = new Error();
    return lines.locate(stack.includes("wasm:") ? "A Lua script" : "The code", stack, undefined);
  });
}

async function search(runnable: Runnable, { faults, limits }: ExploreJob): Promise<SearchReport[]> {
  const program = virtualProgram(runnable, () => setImmediate());
  const options = {
    limits,
    signal: cancelled.signal,
    breathe: () => setImmediate(),
    onProgress: (progress: Progress) => post({ kind: "progress", progress }),
  };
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

try {
  const bundled = await bundle(job.entry);
  reportToSupervisor(bundled.lines);
  const result = await search(await loadScenario(bundled, job.settings), job);
  const change = changeToSharedObjects();
  if (change) throw new RefusedError(bundled.lines.locate(change, undefined, undefined));
  post({ kind: "done", result });
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  post({ kind: "bad-input", message: error.message });
}
