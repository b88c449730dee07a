import { describe, expect, test } from "vitest";
import { resultOf, resultsOf, threadFile } from "../fixtures/project.ts";

describe("neither another thread nor another run sees", () => {
  const counting = (holder) => `
    const holder = ${holder};
    holder.visits = (holder.visits ?? 0) + 1;
    await redis.incr("steps");
    await redis.incr("steps");
    return holder.visits;`;

  test.each([
    ["a module's variable", "state", "const state = {};"],
    ["globalThis", "globalThis"],
    ["global", "global"],
    ["the global object found through Function", 'Function("return this")()'],
    ["process", "process"],
    ["process.env", "process.env"],
    ["process.versions", "process.versions"],
    ["Math", "Math"],
    ["Date", "Date.prototype"],
    ["Reflect", "Reflect"],
    ["console", "console"],
    ["performance", "performance"],
    ["crypto", "crypto"],
    ["a timer function", "setTimeout"],
    ["a pure module of Node's", "util", 'import util from "node:util";'],
    ["a forbidden module of Node's", "fs.promises", 'import fs from "fs";'],
    ["the kit", "kit", 'import kit from "racelab/kit";'],
    ["the scenario", "this"],
    ["the client", "redis"],
    ["the client's options", "redis.options"],
  ])("what is put on %s", async (_, holder, head = "") => {
    expect(await resultsOf(threadFile(counting(holder), head, 2))).toEqual([1, 1]);
  });

  test("a package's state", async () => {
    const files = {
      "scenario.ts": threadFile(
        'await redis.incr("steps"); return next();',
        'import next from "counter";',
        2,
      ),
      "node_modules/counter/index.js": "let count = 0; module.exports = () => ++count;",
    };
    expect(await resultsOf(files)).toEqual([1, 1]);
  });

  test("a clock that one thread replaces", async () => {
    const body = 'if (id === 0) Date.now = () => 5; await redis.get("x"); return Date.now() === 5;';
    expect(await resultsOf(threadFile(body, "", 2))).toEqual([true, false]);
  });
});

test("a name put on globalThis is a variable, and stays out of this process", async () => {
  expect(await resultOf("globalThis.visits = 1; visits++; return globalThis.visits;")).toBe(2);
  expect("visits" in globalThis).toBe(false);
});

test("a variable that was never declared is an error, not a global", async () => {
  const files = {
    "scenario.js":
      "module.exports = { threads: 1, thread() { leaked = 1; }, outcome: (end) => end.results };",
  };
  expect(await resultsOf(files)).toEqual([{ status: "threw", value: "leaked is not defined" }]);
});

test("this process's own globals are out of sight", async () => {
  expect(await resultOf("return [typeof __vitest_worker__, typeof window];")).toEqual([
    "undefined",
    "undefined",
  ]);
});

test("each thread has a pid of its own", async () => {
  expect(new Set(await resultsOf(threadFile("return process.pid;", "", 3))).size).toBe(3);
});

test("AsyncLocalStorage follows awaits and timers", async () => {
  const body = `
    const storage = new AsyncLocalStorage();
    const task = (name) => storage.run(name, async () => {
      await redis.get(name);
      return new Promise((resolve) => setTimeout(() => resolve(storage.getStore()), 5));
    });
    return [await Promise.all([task("a"), task("b")]), storage.getStore() ?? "none"];`;
  expect(await resultOf(body, 'import { AsyncLocalStorage } from "node:async_hooks";')).toEqual([
    ["a", "b"],
    "none",
  ]);
});
