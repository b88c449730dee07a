// Reported in https://github.com/mike-marcacci/node-redlock/issues/296
import { defineScenario } from "racelab";
import type Library from "redlock-4";

/** One client takes the lock for 600 ms. Another wants it for 300 ms, and is willing to wait. */
export const longWait = (Redlock: typeof Library) =>
  defineScenario({
    threads: 2,
    async thread({ redis, id }) {
      const redlock = new Redlock([redis], { retryCount: 2, retryDelay: 350, retryJitter: 0 });
      const lock = await redlock.acquire(["report"], id === 0 ? 600 : 300).catch(() => undefined);
      return lock ? lock.expiration - Date.now() : "gave up";
    },
    check({ results }) {
      const expired = results.find(({ value }) => typeof value === "number" && value <= 0);
      return expired && `a lock was handed out with ${expired.value} ms to live`;
    },
  });
