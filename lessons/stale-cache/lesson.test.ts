import { expect, test } from "vitest";
import { searchLesson } from "../search-lesson.ts";

test("with no fault, the old value is written back after the invalidation", async () => {
  const { violations } = await searchLesson("stale-cache", "plain");
  const sent = violations[0].trace.events.flatMap(({ command }) => (command ? [command.join(" ")] : []));
  expect(sent.slice(-3)).toEqual(["SET source 120", "DEL cache", "SET cache 100"]);
});

test("with a version, the update is made and every reader gets an answer", async () => {
  const { outcomes } = await searchLesson("stale-cache", "versioned", { threads: 3 });
  expect(outcomes.map(({ value }) => value)).toEqual([{ source: "120", answered: 2 }]);
});

test("the version still lets the new value into the cache", async () => {
  const tripwire = ({ redis }) => ({
    redis: new Proxy(redis, {
      get:
        (_, name) =>
        async (...args) => {
          const reply = await redis[name](...args);
          if (name === "get" && args[0] === "cache" && reply === "120") throw new Error("a fresh hit");
          return reply;
        },
    }),
  });
  const settings = { threads: 3, params: { work: 0 }, tripwire };
  const { violations } = await searchLesson("stale-cache", "versioned", settings);
  expect(violations[0].message).toContain("a fresh hit");
});
