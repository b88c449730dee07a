import { type Remote, wrap } from "comlink";
import { noteDelay } from "../parts/delays.ts";
import type { WorkerNotice } from "./notice.ts";

const PING_MS = 500;
/** Silence is counted in pings, not by the clock, so that a sleeping laptop or a throttled tab raises no alarm. */
const PATIENCE = 10;
const PATIENCE_WHILE_LOADING = 60;

export class WorkerError extends Error {
  override readonly name = "WorkerError";

  constructor(readonly fault: "stuck" | "failed") {
    super(fault === "stuck" ? "The code ran for too long without a break" : "The worker could not run");
  }
}

interface Running<Api> {
  readonly remote: Remote<Api>;
  /** How many sandboxes it is starting. */
  loading: number;
}

interface Started<Api> {
  /** Fetching the worker may take long on a slow network, so it is watched only once it is ready. */
  readonly ready: Promise<Running<Api>>;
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
        .then((running) => {
          watch(running, life, over.signal);
          return request(running.remote);
        })
        .then(resolve, reject);
    }).finally(() => over.abort());
  }

  #start(): Started<Api> {
    const life = new AbortController();
    return { ready: this.#run(life), life };
  }

  async #run(life: AbortController): Promise<Running<Api>> {
    const worker = await this.spawn();
    worker.addEventListener("error", () => life.abort(new WorkerError("failed")));
    life.signal.addEventListener("abort", () => {
      worker.terminate();
      this.#started = undefined;
    });
    const running = { remote: wrap<Api>(worker), loading: 0 };
    return new Promise((resolve) => {
      worker.addEventListener("message", ({ data }: MessageEvent<WorkerNotice>) => {
        if (data.notice === "ready") resolve(running);
        if (data.notice === "delay") noteDelay(data.url, data.delay);
        if (data.notice === "loading") running.loading += data.loading ? 1 : -1;
      });
    });
  }
}

function watch<Api>(running: Running<Api>, life: AbortController, until: AbortSignal): void {
  let unanswered = 0;
  let patience = PATIENCE;
  const timer = setInterval(async () => {
    // Pings that were missed while it loaded stay forgiven until it has answered one.
    if (running.loading > 0) patience = PATIENCE_WHILE_LOADING;
    if (++unanswered > patience) return life.abort(new WorkerError("stuck"));
    await (running.remote as unknown as Remote<{ ping(): void }>).ping();
    unanswered = 0;
    patience = PATIENCE;
  }, PING_MS);
  until.addEventListener("abort", () => clearInterval(timer));
}
