import { setTimeout } from "node:timers/promises";
import { defineScenario } from "racelab";
import { Mutex } from "redis-semaphore";

/** The work takes 500 ms, longer than the lease of redis-semaphore's Mutex. */
export const slowWork = (refreshInterval: number) =>
  defineScenario({
    threads: 2,
    locks: ["mutex:report"],
    async thread({ redis, holding }) {
      const mutex = new Mutex(redis, "report", { lockTimeout: 300, retryInterval: 200, refreshInterval });
      await mutex.acquire();
      await holding("mutex:report", () => setTimeout(500));
      await mutex.release();
    },
  });
