import { setTimeout } from "node:timers/promises";
import { defineScenario } from "racelab";
import { Semaphore } from "redis-semaphore";

const LIMIT = 2;

/** Three uploads of 500 ms share two slots of redis-semaphore's Semaphore, each leased for 300 ms. */
export const uploads = (refreshInterval: number) =>
  defineScenario({
    threads: 3,
    async thread({ redis }) {
      const slots = new Semaphore(redis, "uploads", LIMIT, {
        lockTimeout: 300,
        retryInterval: 200,
        refreshInterval,
      });
      await slots.acquire();
      const running = await redis.incr("running");
      await setTimeout(500);
      await redis.decr("running");
      await slots.release();
      return running;
    },
    check: ({ results }) =>
      results.some(({ value }) => Number(value) > LIMIT)
        ? `more than ${LIMIT} uploads ran at once`
        : undefined,
  });
