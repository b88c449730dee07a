// Reported in https://github.com/mike-marcacci/node-redlock/pull/369
import { defineScenario } from "racelab";
import type Library from "redlock-4";

/** Search with a pause: it can fall between Redis granting the lock and the client reading the reply. */
export const lateReply = (Redlock: typeof Library) =>
  defineScenario({
    threads: 1,
    async thread({ redis }) {
      const redlock = new Redlock([redis], { retryCount: 0 });
      const lock = await redlock.acquire(["report"], 300).catch(() => undefined);
      if (!lock) return "refused";
      return lock.expiration > Date.now() ? "locked" : "expired";
    },
    check({ results }) {
      const expired = results.some(({ value }) => value === "expired");
      return expired ? "a lock was handed out after its lease had ended" : undefined;
    },
  });
