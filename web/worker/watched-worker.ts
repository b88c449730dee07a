import { type Remote, wrap } from "comlink";

const PING_MS = 500;
/** Counted in pings, not by the clock, so that a sleeping laptop or a throttled tab is no cause for alarm. */
const PATIENCE = 10;

export class WorkerError extends Error {
  override readonly name = "WorkerError";

  constructor(readonly fault: "stuck" | "failed") {
    super(fault === "stuck" ? "The code ran for too long without a break" : "The worker could not run");
  }
}

interface Started<Api> {
  /** Loading may take long on a slow network, so the watch begins after it. */
  readonly loaded: Promise<{ readonly remote: Remote<Api> }>;
  /** Aborts with a WorkerError once the worker has been ended. */
  readonly life: AbortController;
}

/** A worker that starts on its first call, and is ended and replaced when it stops answering. */
export class WatchedWorker<Api extends { ping(): void }> {
  #started: Started<Api> | undefined;

  constructor(private readonly spawn: () => Promise<Worker>) {}

  call<Result>(request: (remote: Remote<Api>) => Promise<Result>): Promise<Result> {
    this.#started ??= this.#start();
    const { loaded, life } = this.#started;
    const over = new AbortController();
    return new Promise<Result>((resolve, reject) => {
      life.signal.addEventListener("abort", () => reject(life.signal.reason), { signal: over.signal });
      loaded
        .then(({ remote }) => {
          watch(remote, life, over.signal);
          return request(remote);
        })
        .then(resolve, reject);
    }).finally(() => over.abort());
  }

  #start(): Started<Api> {
    const life = new AbortController();
    return { loaded: this.#load(life), life };
  }

  async #load(life: AbortController) {
    const worker = await this.spawn();
    worker.addEventListener("error", () => life.abort(new WorkerError("failed")));
    life.signal.addEventListener("abort", () => {
      worker.terminate();
      this.#started = undefined;
    });
    const remote = wrap<Api>(worker);
    await ping(remote);
    return { remote };
  }
}

const ping = (remote: unknown) => (remote as Remote<{ ping(): void }>).ping();

function watch(remote: unknown, life: AbortController, until: AbortSignal): void {
  let unanswered = 0;
  const timer = setInterval(async () => {
    if (++unanswered > PATIENCE) return life.abort(new WorkerError("stuck"));
    await ping(remote);
    unanswered = 0;
  }, PING_MS);
  until.addEventListener("abort", () => clearInterval(timer));
}
