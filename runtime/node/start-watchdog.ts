import { Worker } from "node:worker_threads";
import { type Job, memoryCapMb, type Watch, WHEREABOUTS } from "./job.ts";
import type { SourceLines } from "./source-lines.ts";

const PULSE_MS = 50;
const MIN_STALL_MS = 1000;
const MAX_STALL_MS = 10_000;

/** Puts this process under its watchdog, from now until it ends. */
export function startWatchdog(job: Job, lines: SourceLines): void {
  const watch: Watch = {
    pulse: new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)),
    maxStallMs: Math.max(MIN_STALL_MS, Math.min(job.limits?.timeMs ?? MAX_STALL_MS, MAX_STALL_MS)),
    maxMemoryMb: memoryCapMb(job),
    path: job.entry.path,
  };
  new Worker(new URL(/* @vite-ignore */ "file-watchdog.js", import.meta.url), {
    workerData: watch,
    execArgv: [],
  });
  setInterval(() => Atomics.add(watch.pulse, 0, 1), PULSE_MS);
  Reflect.set(globalThis, WHEREABOUTS, () => {
    const { stack = "" } = new Error();
    return lines.locate(stack.includes("wasm:") ? "A Lua script" : "The code", stack, undefined);
  });
}
