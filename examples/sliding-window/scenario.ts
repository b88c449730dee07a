import type { Redis } from "ioredis";
import { defineScenario } from "racelab";

export const LIMIT = 2;
export const WINDOW_MS = 1000;

/** Three requests meet a limiter that should admit two a second. `admit` gives the time, or null to refuse. */
export const burst = (admit: (redis: Redis, key: string) => Promise<unknown>) =>
  defineScenario({
    threads: 3,
    thread: ({ redis }) => admit(redis, "requests"),
    check({ results }) {
      const times = results.flatMap(({ value }) => (typeof value === "number" ? [value] : []));
      const crowded = times.length > LIMIT && Math.max(...times) - Math.min(...times) < WINDOW_MS;
      return crowded ? `more than ${LIMIT} requests were admitted in one window` : undefined;
    },
  });
