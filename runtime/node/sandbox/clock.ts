import type { Sandbox } from "./sandbox.ts";
import { sealed } from "./seal.ts";

/** How long a process has been up when it first looks. */
const FIRST_UPTIME_MS = 1000;

export function date({ host }: Sandbox): unknown {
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

/** `Intl`, whose date formats read the real clock when given no date. */
export function intl({ host }: Sandbox): unknown {
  function construct(...values: ConstructorParameters<typeof Intl.DateTimeFormat>) {
    const real = new Intl.DateTimeFormat(...values);
    const orNow = (read: (when: Date | number) => unknown) => ({
      value: (when: Date | number = host.now()) => read(when),
    });
    return Object.defineProperties(real, {
      format: orNow(real.format),
      formatToParts: orNow(real.formatToParts.bind(real)),
    });
  }
  const { prototype, supportedLocalesOf } = Intl.DateTimeFormat;
  return Object.assign(Object.create(Intl), {
    DateTimeFormat: Object.assign(construct, { prototype, supportedLocalesOf }),
  });
}

/** As in separate processes, each thread's monotonic clock has an origin of its own. */
export function monotonic({ host }: Sandbox) {
  let origin: number | undefined;
  const timeOrigin = () => (origin ??= host.now() - FIRST_UPTIME_MS);
  const now = () => {
    const start = timeOrigin();
    return host.now() - start;
  };
  const bigint = () => BigInt(Math.round(now() * 1e6));
  const hrtime = ([seconds, nanoseconds] = [0, 0]) => {
    const elapsed = bigint() - BigInt(seconds) * 1_000_000_000n - BigInt(nanoseconds);
    return [Number(elapsed / 1_000_000_000n), Number(elapsed % 1_000_000_000n)];
  };
  return { timeOrigin, now, hrtime: Object.assign(hrtime, { bigint }) };
}

export function virtualPerformance(sandbox: Sandbox): object {
  const { now, timeOrigin } = sandbox.own(monotonic);
  const copy = Object.assign(sealed(sandbox, "performance", performance), { now });
  return Object.defineProperty(copy, "timeOrigin", { get: timeOrigin });
}
