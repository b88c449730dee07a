import type { Redis } from "ioredis";
import { defineScenario } from "racelab";

export const LIMIT = 2;
export const WINDOW_MS = 1000;

/** Three requests arrive together at a limiter that should admit two. */
export const burst = (admit: (redis: Redis, key: string) => Promise<boolean>) => {
  const admitted = (results: readonly { value?: unknown }[]) =>
    results.filter(({ value }) => value === true).length;
  return defineScenario({
    threads: 3,
    thread: ({ redis }) => admit(redis, "requests"),
    outcome: ({ results }) => admitted(results),
    check: ({ results }) =>
      admitted(results) > LIMIT ? `more than ${LIMIT} requests were admitted` : undefined,
  });
};
