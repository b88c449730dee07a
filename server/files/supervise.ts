/** A user's code runs in a worker, which can be ended whatever it is doing, and whose process hooks are its own. */
import { Worker } from "node:worker_threads";
import { DEFAULT_LIMITS, type Progress } from "../../engine/explore/report.ts";
import { InputError, RefusedError } from "../../engine/scenario/errors.ts";
import { type Job, OUT_OF_MEMORY, type Results, type WorkerData, type WorkerMessage } from "./job.ts";

export interface Supervision {
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((progress: Progress) => void) | undefined;
  /** Takes the code's console output in a live run. */
  readonly onPrint?: ((text: string) => void) | undefined;
}

const POLL_MS = 20;
const MAX_STALL_MS = 10_000;
const MIN_STALL_MS = 1000;
/** Stops a growing array well before the size at which V8 would abort the whole process. */
const MAX_GROWTH_IN_STALL_MB = 400;

/** Calls `alarm` once the pulse has stood still for too long, or while memory grew too far. */
function watch(pulse: Int32Array, patienceMs: () => number, alarm: (cause: string) => void): () => void {
  let last = { beat: 0, polls: 0, rss: 0 };
  const timer = setInterval(() => {
    const beat = Atomics.load(pulse, 0);
    const rss = process.memoryUsage.rss();
    if (beat === 0 || beat !== last.beat) last = { beat, polls: 0, rss };
    // Polls are counted, not time: a suspended machine is not a stalled worker.
    const stalled = ++last.polls * POLL_MS > patienceMs();
    if (!stalled && rss - last.rss < MAX_GROWTH_IN_STALL_MB * 2 ** 20) return;
    clearInterval(timer);
    alarm(
      stalled
        ? `It ran for ${patienceMs() / 1000} s without waiting for anything: look for an endless loop. The clock stands still while code runs.`
        : OUT_OF_MEMORY,
    );
  }, POLL_MS);
  return () => clearInterval(timer);
}

export async function supervise<Given extends Job>(
  job: Given,
  { signal, onProgress, onPrint }: Supervision = {},
): Promise<Results[Given["kind"]]> {
  const { memoryMb = DEFAULT_LIMITS.memoryMb, timeMs = MAX_STALL_MS } = job.limits ?? {};
  const pulse = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const worker = new Worker(new URL(/* @vite-ignore */ "file-worker.js", import.meta.url), {
    workerData: { job, pulse } satisfies WorkerData,
    resourceLimits: { maxOldGenerationSizeMb: 2 * memoryMb + 256, maxYoungGenerationSizeMb: 96 },
    // The caller's loaders and test hooks are no part of the search.
    execArgv: [],
  });
  const cancel = () => worker.postMessage("cancel");
  if (signal?.aborted) cancel();
  signal?.addEventListener("abort", cancel);
  let unwatch = () => {};
  try {
    return await new Promise((resolve, reject) => {
      const stop = (cause: string, where = `${job.entry.path}: The code`) =>
        reject(new RefusedError(`${where} was stopped. ${cause}`));
      unwatch = watch(
        pulse,
        () => (signal?.aborted ? MIN_STALL_MS : Math.max(MIN_STALL_MS, Math.min(timeMs, MAX_STALL_MS))),
        async (cause) => stop(cause, await (await import("./whereabouts.ts")).whereabouts(worker)),
      );
      worker.on("message", (message: WorkerMessage) => {
        if (message.kind === "progress") onProgress?.(message.progress);
        else if (message.kind === "print") onPrint?.(message.text);
        else if (message.kind === "done") resolve(message.result as Results[Given["kind"]]);
        else reject(new InputError(message.message));
      });
      worker.on("error", (error: NodeJS.ErrnoException) =>
        error.code === "ERR_WORKER_OUT_OF_MEMORY" ? stop(OUT_OF_MEMORY) : reject(error),
      );
      worker.on("exit", () => stop("It ended its own process."));
    });
  } finally {
    unwatch();
    signal?.removeEventListener("abort", cancel);
    await worker.terminate();
  }
}
