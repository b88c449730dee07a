// Reported in https://github.com/tj/connect-redis/issues/328
import type { Redis } from "ioredis";
import { defineScenario } from "racelab";

/** One request logs out. Another loads the session, and saves it when it is done. */
export const logout = (save: (redis: Redis, session: string) => Promise<unknown>) =>
  defineScenario({
    threads: 2,
    setup: ({ redis }) => redis.set("session", JSON.stringify({ user: 7, pages: 0 }), "EX", 3600),
    async thread({ redis, id }) {
      if (id === 0) {
        await redis.del("session");
        return "logged out";
      }
      const stored = await redis.get("session");
      if (!stored) return "no session";
      const session = JSON.parse(stored);
      return save(redis, JSON.stringify({ ...session, pages: session.pages + 1 }));
    },
    async check({ redis, results }) {
      const loggedOut = results.some(({ value }) => value === "logged out");
      return loggedOut && (await redis.exists("session")) ? "the session outlived the logout" : undefined;
    },
  });
