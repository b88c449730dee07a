import { setTimeout } from "node:timers/promises";
import { defineScenario } from "racelab";
import { Semaphore } from "redis-semaphore";

type Span = { start: number; end: number };

const LIMIT = 2;

/** Three uploads of 400 ms share two slots of redis-semaphore's Semaphore, each leased for 300 ms. */
export const uploads = (refreshInterval: number) =>
  defineScenario({
    threads: 3,
    async thread({ redis }) {
      const slots = new Semaphore(redis, "uploads", LIMIT, {
        lockTimeout: 300,
        retryInterval: 350,
        acquireTimeout: 1000,
        refreshInterval,
      });
      await slots.acquire();
      const start = Date.now();
      await setTimeout(400);
      const end = Date.now();
      await slots.release();
      return { start, end };
    },
    check({ results }) {
      const spans = results.flatMap(({ status, value }) => (status === "returned" ? [value as Span] : []));
      const runningAt = (time: number) =>
        spans.filter(({ start, end }) => start <= time && time < end).length;
      return spans.some(({ start }) => runningAt(start) > LIMIT)
        ? `more than ${LIMIT} uploads ran at once`
        : undefined;
    },
  });
