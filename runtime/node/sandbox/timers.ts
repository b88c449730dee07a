/** Node's timers, besides those in runtime/globals. */
import type { TimerOptions } from "node:timers";
import { promisify } from "node:util";
import { timers } from "../../globals/timers.ts";
import { immediates } from "./immediates.ts";
import type { Sandbox } from "./sandbox.ts";

function abortError({ reason }: AbortSignal): Error {
  const error = new Error("The operation was aborted", { cause: reason });
  return Object.assign(error, { name: "AbortError", code: "ABORT_ERR" });
}

/** Waits until `start` calls `done`. `start` returns a function that cancels it, for when `signal` aborts. */
function until(start: (done: () => void) => () => void, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) return reject(abortError(signal));
    const abort = () => {
      cancel();
      reject(signal && abortError(signal));
    };
    const cancel = start(() => {
      signal?.removeEventListener("abort", abort);
      resolve();
    });
    signal?.addEventListener("abort", abort, { once: true });
  });
}

/** `node:timers`. */
export function nodeTimers(sandbox: Sandbox) {
  const { setImmediate, clearImmediate } = sandbox.own(immediates);
  const all = { ...sandbox.own(timers), setImmediate, clearImmediate };
  for (const name of ["setTimeout", "setImmediate"] as const)
    Object.defineProperty(all[name], promisify.custom, {
      configurable: true,
      get: (): unknown => sandbox.own(timerPromises)[name],
    });
  return all;
}

/** `node:timers/promises`. */
export function timerPromises(sandbox: Sandbox) {
  const base = () => sandbox.own(nodeTimers);

  async function setTimeout(ms?: number, value?: unknown, { signal, ref = true }: TimerOptions = {}) {
    await until((done) => {
      const timeout = base().setTimeout(done, ms);
      if (!ref) timeout.unref();
      return () => timeout.close();
    }, signal);
    return value;
  }

  async function setImmediate(value?: unknown, { signal }: TimerOptions = {}) {
    await until((done) => {
      const handle = base().setImmediate(done);
      return () => base().clearImmediate(handle);
    }, signal);
    return value;
  }

  async function* setInterval(ms?: number, value?: unknown, { signal, ref = true }: TimerOptions = {}) {
    let unread = 0;
    let wake = () => {};
    const interval = base().setInterval(() => {
      unread++;
      wake();
    }, ms);
    if (!ref) interval.unref();
    const awaitNext = (done: () => void) => {
      wake = done;
      return () => interval.close();
    };
    try {
      for (; ; unread--) {
        if (unread === 0) await until(awaitNext, signal);
        yield value;
      }
    } finally {
      interval.close();
    }
  }

  const scheduler = {
    wait: (ms: number, options?: TimerOptions) => setTimeout(ms, undefined, options),
    yield: () => setImmediate(),
  };
  return { setTimeout, setImmediate, setInterval, scheduler };
}

/** `AbortSignal`, whose `timeout` would start a real timer. */
export function abortSignal(sandbox: Sandbox): typeof AbortSignal {
  const timeout = (ms: number) => {
    const controller = new AbortController();
    const abort = () =>
      controller.abort(new DOMException("The operation was aborted due to timeout", "TimeoutError"));
    sandbox.own(timers).setTimeout(abort, ms).unref();
    return controller.signal;
  };
  return new Proxy(AbortSignal, {
    get: (real, key) => (key === "timeout" ? timeout : Reflect.get(real, key)),
  });
}
