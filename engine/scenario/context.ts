import { inBackground } from "./client.ts";
import type { Host, Timer } from "./host.ts";
import type { RetryOptions, SetupContext, ThreadContext } from "./scenario.ts";

const FAILED: readonly unknown[] = [null, undefined, false, 0];

export function threadContext(host: Host, shared: SetupContext): ThreadContext {
  const sleep = (ms: number) =>
    new Promise<void>((resolve) => {
      host.note({ kind: "sleep", ms: wholeMs(ms) });
      host.setTimer(wholeMs(ms), resolve);
    });

  const believing =
    (belief: "holding" | "waiting") =>
    async <T>(lock: string, section: () => Promise<T>) => {
      host.note({ kind: "belief", belief, lock: String(lock), active: true });
      try {
        return await (belief === "holding" && host.interruptibly
          ? host.interruptibly(section, String(lock))
          : section());
      } finally {
        host.note({ kind: "belief", belief, lock: String(lock), active: false });
      }
    };

  return {
    // Listed, not spread: a getter after a spread makes V8 build a slow object, once for each live thread.
    redis: shared.redis,
    nodes: shared.nodes,
    threads: shared.threads,
    params: shared.params,
    get id() {
      return host.id();
    },
    token() {
      const token = host.token();
      host.note({ kind: "token", token });
      return token;
    },
    now: () => host.now(),
    sleep,
    work: async (ms) => (ms > 0 ? sleep(ms) : undefined),
    async retry<T>(attempt: () => Promise<T>, { timeout }: RetryOptions = {}) {
      let value: T | null = null;
      const succeeds = async () => {
        value = await attempt();
        return !FAILED.includes(value);
      };
      if (await host.retry(succeeds, timeout === undefined ? undefined : wholeMs(timeout))) return value;
      host.note({ kind: "gave-up" });
      return null;
    },
    after(ms, task) {
      const timer = host.setTimer(wholeMs(ms), () => inBackground(host, task));
      return () => timer.cancel();
    },
    every(ms, task) {
      let timer: Timer;
      const arm = () => {
        timer = host.setTimer(wholeMs(ms), () => {
          arm();
          inBackground(host, task);
        });
        timer.keepAlive(false);
      };
      arm();
      return () => timer.cancel();
    },
    holding: believing("holding"),
    waiting: believing("waiting"),
  };
}

/** As Node's timers do, counts anything that is not a delay from 1 ms to 2^31 − 1 ms as 1 ms. */
export function wholeMs(ms: number): number {
  return ms >= 1 && ms < 2 ** 31 ? Math.trunc(ms) : 1;
}
