import { promisify } from "node:util";
import { wholeMs } from "../../../engine/scenario/context.ts";
import type { Timer } from "../../../engine/scenario/host.ts";
import { immediates } from "./immediates.ts";
import type { Sandbox } from "./sandbox.ts";
import { timerPromises } from "./timer-promises.ts";

type Callback = (...values: unknown[]) => unknown;

/** Node's `Timeout`, on the host's clock. */
class Timeout {
  #timer: Timer | undefined;
  #referenced = true;
  #closed = false;

  constructor(
    private readonly arm: () => Timer,
    private readonly identify: () => number,
  ) {}

  refresh(): this {
    if (this.#closed) return this;
    this.#timer?.cancel();
    this.#timer = this.arm();
    return this.#referenced ? this : this.unref();
  }

  close(): this {
    this.#closed = true;
    this.#timer?.cancel();
    return this;
  }

  ref = () => this.#keepAlive(true);
  unref = () => this.#keepAlive(false);
  hasRef = () => this.#referenced;
  [Symbol.toPrimitive] = () => this.identify();
  [Symbol.dispose] = () => void this.close();

  #keepAlive(keep: boolean): this {
    this.#referenced = keep;
    this.#timer?.keepAlive(keep);
    return this;
  }
}

/** `node:timers`. */
export function timers(sandbox: Sandbox) {
  const numbered: Timeout[] = [];
  const starter =
    (repeats: boolean) =>
    (callback: Callback, ms?: unknown, ...values: unknown[]) => {
      if (typeof callback !== "function") sandbox.refuse("A timer was started without a function to call.");
      const fire = () => {
        if (repeats) timeout.refresh();
        callback.apply(timeout, values);
      };
      const timeout: Timeout = new Timeout(
        () => sandbox.host.setTimer(wholeMs(Number(ms)), fire),
        () => numbered.indexOf(timeout) + 1 || numbered.push(timeout),
      );
      return timeout.refresh();
    };
  const clear = (handle: unknown) =>
    void (handle instanceof Timeout ? handle : numbered[Number(handle) - 1])?.close();
  const promised = <Start>(start: Start, name: "setTimeout" | "setImmediate") =>
    Object.defineProperty(start, promisify.custom, { get: () => sandbox.own(timerPromises)[name] });
  const { setImmediate, clearImmediate } = sandbox.own(immediates);

  return {
    setTimeout: promised(starter(false), "setTimeout"),
    setInterval: starter(true),
    setImmediate: promised(setImmediate, "setImmediate"),
    clearTimeout: clear,
    clearInterval: clear,
    clearImmediate,
  };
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
