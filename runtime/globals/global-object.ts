/** Each run has a global object of its own, whose clock, timers and randomness come from the run's host. */
import { date, monotonic } from "./clock.ts";
import { math, webCrypto } from "./randomness.ts";
import type { Scope } from "./scope.ts";
import { timers } from "./timers.ts";

export const SCOPE = Symbol("scope");

export const NO_VERDICT = "which would not change the verdict. Throw an error instead.";

/** It prints nothing, because a search runs each line many times over. */
export function silentConsole(scope: Scope) {
  const methods = "clear count countReset debug dir error group groupCollapsed groupEnd info log table";
  const names = `${methods} time timeEnd timeLog trace warn`.split(" ");
  return {
    ...Object.fromEntries(names.map((name) => [name, () => {}])),
    assert(holds: unknown) {
      if (!holds) scope.refuse(`A console.assert failed, ${NO_VERDICT}`);
    },
  };
}

/** The globals that mean the same in a file and in the playground. */
export const VIRTUAL_GLOBALS: Readonly<Record<string, (scope: Scope) => unknown>> = {
  Date: date,
  Math: math,
  console: silentConsole,
  crypto: webCrypto,
  performance: (scope) => scope.own(monotonic).performance,
  setTimeout: (scope) => scope.own(timers).setTimeout,
  setInterval: (scope) => scope.own(timers).setInterval,
  clearTimeout: (scope) => scope.own(timers).clearTimeout,
  clearInterval: (scope) => scope.own(timers).clearInterval,
  queueMicrotask: (scope) => (callback: () => unknown) =>
    void Promise.resolve().then(() => scope.guard(callback)),
  // A garbage collector behaves the same in every run only if it never collects.
  WeakRef: () =>
    class {
      constructor(private readonly target: object) {}
      deref = () => this.target;
    },
  FinalizationRegistry: () =>
    class {
      register() {}
      unregister = () => false;
    },
};

function defineOwn(object: object, name: string, value: unknown): unknown {
  Object.defineProperty(object, name, { value, writable: true, configurable: true, enumerable: true });
  return value;
}

/** A property for the prototype of all global objects. Each run makes its own value on first use. */
export function lazyGlobal<Own extends Scope>(
  name: string,
  make: (scope: Own) => unknown,
): PropertyDescriptor & ThisType<{ readonly [SCOPE]: Own }> {
  return {
    get() {
      return defineOwn(this, name, this[SCOPE].own(make));
    },
    set(value) {
      defineOwn(this, name, value);
    },
  };
}
