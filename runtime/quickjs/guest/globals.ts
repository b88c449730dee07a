import { inBackground } from "../../../engine/scenario/client.ts";
import type { Host } from "../../../engine/scenario/host.ts";
import { PLACE_MARK } from "../../../engine/scenario/place.ts";

const NO_ACCESS = [
  "fetch",
  "XMLHttpRequest",
  "WebSocket",
  "localStorage",
  "indexedDB",
  "document",
  "WeakRef",
  "FinalizationRegistry",
];

/** Gives the sandbox timers, a clock and randomness, all from the host of whichever thread is running. */
export function installGlobals(running: () => Host): void {
  const starter =
    (repeats: boolean) =>
    (task: (...values: unknown[]) => unknown, ms = 0, ...values: unknown[]) => {
      const host = running();
      let referenced = true;
      const fire = () => {
        if (repeats) timer = host.setTimer(ms, fire);
        timer.keepAlive(referenced);
        inBackground(host, () => task(...values));
      };
      let timer = host.setTimer(ms, fire);
      const reference = (keep: boolean) => () => {
        referenced = keep;
        timer.keepAlive(keep);
        return handle;
      };
      const handle: object = { close: () => timer.cancel(), ref: reference(true), unref: reference(false) };
      return handle;
    };
  const clear = (handle?: { close?(): void }) => handle?.close?.();
  const now = () => running().now();
  const VirtualDate = new Proxy(Date, {
    apply: (real) => new real(now()).toString(),
    construct: (real, values, target) =>
      Reflect.construct(real, values.length > 0 ? values : [now()], target),
  });
  Object.assign(Date, { now });
  Object.assign(Date.prototype, { constructor: VirtualDate });
  Object.assign(Math, { random: () => running().random() });
  const silent = () => {};
  const assert = (holds: unknown) =>
    holds || running().refuse("A console.assert failed, which sets no verdict. Throw an error instead.");
  const replaced = {
    ...{ setTimeout: starter(false), setInterval: starter(true), clearTimeout: clear, clearInterval: clear },
    Date: VirtualDate,
    performance: { now },
    crypto: { randomUUID: () => running().token() },
    console: { log: silent, info: silent, warn: silent, error: silent, debug: silent, assert },
    queueMicrotask: (task: () => unknown) => inBackground(running(), () => Promise.resolve().then(task)),
  };
  for (const [name, value] of Object.entries(replaced)) Object.defineProperty(globalThis, name, { value });

  for (const name of NO_ACCESS) {
    const get = () => running().refuse(`The playground has no "${name}": a scenario may talk only to Redis.`);
    Object.defineProperty(globalThis, name, { get });
  }
  let place: unknown;
  Object.defineProperty(globalThis, PLACE_MARK, { get: () => place, set: (marked) => (place = marked) });
}
