import { wholeMs } from "../../engine/scenario/context.ts";
import type { Timer } from "../../engine/scenario/host.ts";
import { bound } from "../../engine/scenario/tasks.ts";
import type { Scope } from "./scope.ts";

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

export function timers(scope: Scope) {
  const numbered: Timeout[] = [];
  const starter =
    (repeats: boolean) =>
    (callback: Callback, ms?: unknown, ...values: unknown[]) => {
      if (typeof callback !== "function") scope.refuse("A timer was started without a function to call.");
      const fire = bound(() => {
        if (repeats) timeout.refresh();
        scope.guard(() => callback.apply(timeout, values));
      });
      const timeout: Timeout = new Timeout(
        () => scope.host.setTimer(wholeMs(Number(ms)), fire),
        () => numbered.indexOf(timeout) + 1 || numbered.push(timeout),
      );
      return timeout.refresh();
    };
  const clear = (handle: unknown) =>
    void (handle instanceof Timeout ? handle : numbered[Number(handle) - 1])?.close();
  return {
    setTimeout: starter(false),
    setInterval: starter(true),
    clearTimeout: clear,
    clearInterval: clear,
  };
}
