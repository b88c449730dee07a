import type { TimerOptions } from "node:timers";
import type { Sandbox } from "./sandbox.ts";
import { timers } from "./timers.ts";

function abortError({ reason }: AbortSignal): Error {
  const error = new Error("The operation was aborted", { cause: reason });
  return Object.assign(error, { name: "AbortError", code: "ABORT_ERR" });
}

/** Waits for what `start` begins. It returns how to call that off. */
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

/** `node:timers/promises`. */
export function timerPromises(sandbox: Sandbox) {
  const base = () => sandbox.own(timers);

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
