import { expect, test } from "vitest";
import { searchLesson } from "../search-lesson.ts";

test.each([
  ["fixed-lease", "broken"],
  ["watchdog", "holds"],
])("only a fixed lease is gone by the end of the work: %s", async (variant, verdict) => {
  const tripwire = ({ redis, work }) => ({
    async work(ms) {
      await work(ms);
      if (!(await redis.exists("lock"))) throw new Error("expired");
    },
  });
  expect((await searchLesson("watchdog", variant, { threads: 1, tripwire })).verdict).toBe(verdict);
});
