import { inBackground } from "./client.ts";
import { beliefs } from "./holding.ts";
import type { Host, Timer } from "./host.ts";
import type { RetryOptions, SetupContext, ThreadContext } from "./scenario.ts";
import { bound, observed, type SectionStorage } from "./tasks.ts";

const FAILED: readonly unknown[] = [null, undefined, false, 0];

/** Draws a token, and tells the trace whose it is. */
export function drawToken(host: Host): string {
  const token = host.token();
  host.note({ kind: "token", token });
  return token;
}

export function threadContext(host: Host, common: SetupContext, sections: SectionStorage): ThreadContext {
  const sleep = (ms: number) => {
    host.note({ kind: "sleep", ms: wholeMs(ms) });
    return observed(new Promise<void>((resolve) => host.setTimer(wholeMs(ms), resolve)));
  };
  const { holding, waiting } = beliefs(host, sections);

  return {
    // Listed, not spread: a getter after a spread makes V8 build a slow object, once for each live thread.
    redis: common.redis,
    nodes: common.nodes,
    threads: common.threads,
    params: common.params,
    shared: common.shared,
    get id() {
      return host.id();
    },
    token: () => drawToken(host),
    now: () => host.now(),
    sleep,
    work: async (ms) => (ms > 0 ? sleep(ms) : undefined),
    async retry<T>(attempt: () => Promise<T>, { timeout }: RetryOptions = {}) {
      let value: T | null = null;
      const succeeds = bound(async () => {
        value = await attempt();
        return !FAILED.includes(value);
      });
      if (await host.retry(succeeds, timeout === undefined ? undefined : wholeMs(timeout))) return value;
      host.note({ kind: "gave-up" });
      return null;
    },
    after(ms, task) {
      const timer = host.setTimer(
        wholeMs(ms),
        bound(() => inBackground(host, task)),
      );
      return () => timer.cancel();
    },
    every(ms, task) {
      let timer: Timer;
      const fire = bound(() => {
        arm();
        inBackground(host, task);
      });
      const arm = () => {
        timer = host.setTimer(wholeMs(ms), fire);
        timer.keepAlive(false);
      };
      arm();
      return () => timer.cancel();
    },
    holding,
    waiting,
  };
}

/** As Node's timers do, counts anything that is not a delay from 1 ms to 2^31 − 1 ms as 1 ms. */
export function wholeMs(ms: number): number {
  return ms >= 1 && ms < 2 ** 31 ? Math.trunc(ms) : 1;
}
