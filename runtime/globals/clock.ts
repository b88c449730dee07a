import type { Scope } from "./scope.ts";

/** How long a process has been up when it first reads its monotonic clock. */
const FIRST_UPTIME_MS = 1000;

export function date({ host }: Scope): unknown {
  const now = () => Math.floor(host.now());
  function construct(...values: unknown[]) {
    if (!new.target) return new Date(now()).toString();
    return Reflect.construct(Date, values.length > 0 ? values : [now()], new.target);
  }
  function isInstance(this: unknown, value: unknown) {
    return Function.prototype[Symbol.hasInstance].call(this === construct ? Date : this, value);
  }
  Object.setPrototypeOf(construct.prototype, Date.prototype);
  Object.defineProperties(construct, {
    name: { value: "Date" },
    [Symbol.hasInstance]: { value: isInstance },
  });
  return Object.assign(construct, { now, parse: Date.parse, UTC: Date.UTC });
}

/**
 * As in separate processes, each thread's monotonic clock has an origin of its own, and no two readings are
 * equal: each one adds a microsecond, and each thread is a nanosecond ahead of the one before it.
 */
export function monotonic({ host }: Scope) {
  let origin: number | undefined;
  let readings = 0;
  const timeOrigin = () => (origin ??= host.now() - FIRST_UPTIME_MS);
  const nanoseconds = () => {
    const start = timeOrigin();
    return BigInt(Math.round(host.now() - start)) * 1_000_000n + BigInt(1000 * readings++ + host.id());
  };
  const performance = {
    now: () => Number(nanoseconds()) / 1e6,
    get timeOrigin() {
      return timeOrigin();
    },
  };
  return { nanoseconds, performance };
}
