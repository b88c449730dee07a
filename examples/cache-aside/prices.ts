import type { Redis } from "ioredis";
import { defineScenario } from "racelab";

/** The key "database:price" stands in for a table: threads can share nothing but Redis. */
export const priceChange = (read: (redis: Redis) => Promise<unknown>) =>
  defineScenario({
    threads: 3,
    setup: ({ redis }) => redis.set("database:price", 10),
    async thread({ redis, id }) {
      if (id > 0) return read(redis);
      await redis.set("database:price", 12);
      await redis.del("cache:price");
      return "changed";
    },
    async check({ redis, results }) {
      const changed = results.some(({ value }) => value === "changed");
      const cached = await redis.get("cache:price");
      return changed && cached === "10" ? "the old price stayed in the cache" : undefined;
    },
  });
