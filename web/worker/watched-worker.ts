import { type Remote, wrap } from "comlink";
import { noteDelay } from "../parts/delays.ts";
import type { WorkerNotice } from "./notice.ts";

const PING_MS = 500;
/**
 * Silence is counted in pings, not by the clock, so that a sleeping laptop or a throttled tab raises no alarm. The
 * limit is generous because a slow phone can be busy for seconds, and the sandbox stops most runaway code by itself.
 */
const PATIENCE = 40;

export class WorkerError extends Error {
  override readonly name = "WorkerError";

  constructor(readonly fault: "stuck" | "failed") {
    super(fault === "stuck" ? "The code ran for too long without a break" : "The worker could not run");
  }
}

interface Started<Api> {
  /** Fetching the worker may take long on a slow network, so it is watched only once it is ready. */
  readonly ready: Promise<{ readonly remote: Remote<Api> }>;
  /** Aborts with a WorkerError once the worker has been ended. */
  readonly life: AbortController;
}

/** A worker that starts on its first call, and is ended and replaced when it stops answering. */
export class WatchedWorker<Api extends { ping(): void }> {
  #started: Started<Api> | undefined;

  constructor(private readonly spawn: () => Promise<Worker>) {}

  call<Result>(request: (remote: Remote<Api>) => Promise<Result>): Promise<Result> {
    this.#started ??= this.#start();
    const { ready, life } = this.#started;
    const over = new AbortController();
    return new Promise<Result>((resolve, reject) => {
      life.signal.addEventListener("abort", () => reject(life.signal.reason), { signal: over.signal });
      ready
        .then(({ remote }) => {
          watch(remote, life, over.signal);
          return request(remote);
        })
        .then(resolve, reject);
    }).finally(() => over.abort());
  }

  #start(): Started<Api> {
    const life = new AbortController();
    return { ready: this.#run(life), life };
  }

  async #run(life: AbortController): Promise<{ remote: Remote<Api> }> {
    const worker = await this.spawn();
    worker.addEventListener("error", () => life.abort(new WorkerError("failed")));
    life.signal.addEventListener("abort", () => {
      worker.terminate();
      this.#started = undefined;
    });
    return new Promise((resolve) => {
      worker.addEventListener("message", ({ data }: MessageEvent<WorkerNotice>) => {
        if (data.notice === "ready") resolve({ remote: wrap<Api>(worker) });
        if (data.notice === "delay") noteDelay(data.url, data.delay);
      });
    });
  }
}

function watch(remote: unknown, life: AbortController, until: AbortSignal): void {
  let unanswered = 0;
  const timer = setInterval(async () => {
    if (++unanswered > PATIENCE) return life.abort(new WorkerError("stuck"));
    await (remote as Remote<{ ping(): void }>).ping();
    unanswered = 0;
  }, PING_MS);
  until.addEventListener("abort", () => clearInterval(timer));
}
