import type { Redis } from "ioredis";
import { defineScenario } from "racelab";

/** One thread finishes an export and announces it. The others wait for the result. */
export const exportFor = (wait: (redis: Redis) => Promise<unknown>) =>
  defineScenario({
    threads: 3,
    async thread({ redis, id }) {
      if (id > 0) return wait(redis);
      await redis.set("result", "export.csv");
      return redis.publish("finished", "export.csv");
    },
  });
