/** Node's ways to read the clock, besides those in runtime/globals. */
import { monotonic } from "../../globals/clock.ts";
import type { Sandbox } from "./sandbox.ts";
import { sealed } from "./seal.ts";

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

export function hrtime(sandbox: Sandbox) {
  const bigint = sandbox.own(monotonic).nanoseconds;
  const since = ([seconds, nanoseconds] = [0, 0]) => {
    const elapsed = bigint() - BigInt(seconds) * 1_000_000_000n - BigInt(nanoseconds);
    return [Number(elapsed / 1_000_000_000n), Number(elapsed % 1_000_000_000n)];
  };
  return Object.assign(since, { bigint });
}

export function virtualPerformance(sandbox: Sandbox): object {
  const virtual = Object.getOwnPropertyDescriptors(sandbox.own(monotonic).performance);
  return Object.defineProperties(sealed(sandbox, "performance", performance), virtual);
}
