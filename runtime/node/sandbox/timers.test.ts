import { expect, test } from "vitest";
import { project, resultOf, resultsOf, searchFile, threadFile } from "../fixtures/project.ts";

const HEAD = `import timers from "node:timers"; import * as promises from "timers/promises"; import { promisify } from "util"; import { once } from "events"; import hooks from "perf_hooks";`;

test.each([
  "await new Promise((resolve) => setTimeout(resolve, 3_600_000))",
  'await new Promise((resolve) => timers.setTimeout(resolve, "3600000"))',
  "await promises.setTimeout(3_600_000)",
  "await promises.scheduler.wait(3_600_000)",
  "await promisify(setTimeout)(3_600_000)",
  'await once(AbortSignal.timeout(3_600_000), "abort")',
  "await promises.setTimeout(9e6, 0, { signal: AbortSignal.timeout(3_600_000) }).catch(() => {})",
  "let count = 0; for await (const _ of promises.setInterval(1_200_000)) if (++count === 3) break",
  "let count = 0; await new Promise((end) => setInterval(function () { if (++count === 2) end(clearInterval(+this)); }, 1_800_000))",
  "await new Promise((end) => { const idle = setTimeout(end, 2e6); setTimeout(() => idle.refresh(), 1_600_000); })",
])("an hour passes on every clock in: %s", async (wait) => {
  const body = `
    const read = () => [Date.now(), +new Date(), performance.now(), hooks.performance.now(),
      Number(process.hrtime.bigint()) / 1e6, process.hrtime()[0] * 1000, process.uptime() * 1000];
    const before = read();
    ${wait};
    return read().map((after, at) => Math.round(after - before[at]));`;
  expect(await resultOf(body, HEAD)).toEqual(Array(7).fill(3_600_000));
});

test("dates are dates, on the virtual clock", async () => {
  const body = `
    class Stamp extends Date {}
    return [new Stamp().getUTCFullYear(), structuredClone(new Stamp()) instanceof Date && new Date().constructor === Date, new Date(0).toISOString(),
      new Intl.DateTimeFormat("en", { year: "numeric", timeZone: "UTC" }).format()];`;
  expect(await resultOf(body)).toEqual([2024, true, "1970-01-01T00:00:00.000Z", "2024"]);
});

test("a thread lives on for a timer, unless it is unreferenced or cleared", async () => {
  const file = `export default { threads: 1, outcome: ({ redis }) => redis.lrange("fired", 0, -1), thread({ redis }) {
    setTimeout(() => redis.rpush("fired", "kept"), 10);
    setTimeout(() => redis.rpush("fired", "unreferenced"), 20).unref();
    clearTimeout(setTimeout(() => redis.rpush("fired", "cleared"), 5));
  } };`;
  expect(await resultsOf(file)).toEqual(["kept"]);
});

test("an immediate runs after ticks and promises, and takes no time", async () => {
  const body = `
    const order = [], start = Date.now();
    const last = new Promise((resolve) => setImmediate(() => resolve(order.push("immediate"))));
    clearImmediate(setImmediate(() => order.push("cleared")));
    (async () => {
      for (let hop = 0; hop < 20; hop++) await new Promise((resolve) => process.nextTick(resolve));
      order.push("ticks");
    })();
    await last;
    return [order, Date.now() - start];`;
  expect(await resultOf(body)).toEqual([["ticks", "immediate"], 0]);
});

test("an immediate hides no schedule", async () => {
  const body = 'if (id === 0) await new Promise(setImmediate); return id + ":" + await redis.incr("turn");';
  expect((await searchFile(project(threadFile(body, "", 2)))).outcomes).toHaveLength(2);
});

test.each(["setTimeout", "setImmediate", "process.nextTick", "queueMicrotask"])(
  "an error inside %s ends its thread",
  async (start) => {
    expect(await resultOf(`${start}(() => { throw new Error("late"); });`)).toEqual({ threw: "late" });
  },
);

test.each([
  "Math.random()",
  "crypto.randomUUID()",
  "crypto.getRandomValues(new Uint32Array(2)).join()",
  "node.randomUUID()",
  "node.randomInt(1e9)",
  'node.randomBytes(8).toString("hex")',
  '(await promisify(node.randomBytes)(8)).toString("hex")',
  'node.randomFillSync(Buffer.alloc(12), 4, 8).toString("hex")',
])("%s repeats between searches, and differs between draws and threads", async (draw) => {
  const file = threadFile(
    `return [${draw}, ${draw}];`,
    'import node from "crypto"; import { promisify } from "util";',
    2,
  );
  const drawn = await resultsOf(file);
  expect(new Set(drawn.flat()).size).toBe(4);
  expect(await resultsOf(file)).toEqual(drawn);
});

test.each([
  ["setup", 'await redis.set("lock", 1, "PX", 50); await wait(60)', /"setup" waits 60 ms/],
  ["setup", 'await redis.set("since", Date.now()); await wait(60)', /"setup" waits 60 ms/],
  ["check", 'await redis.set("lock", 1, "PX", 50); await wait(60); await redis.get("lock")', /"check" waits/],
  ["setup", 'await redis.set("lock", 1, "PX", 50); await wait(10)', /^holds$/],
  ["check", 'wait(60); await redis.set("lock", 1, "PX", 50)', /^holds$/],
])("with the clock stopped, %s may wait only where that changes nothing: %s", async (role, body, said) => {
  const text = `import { setTimeout as wait } from "node:timers/promises";
    export default { thread() {}, async ${role}({ redis }) { ${body}; } };`;
  const { verdict, message } = await searchFile(project(text)).catch((error) => error);
  expect(verdict ?? message).toMatch(said);
});
