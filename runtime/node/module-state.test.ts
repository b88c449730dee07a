import { describe, expect, test } from "vitest";
import { project, searchFile } from "./fixtures/project.ts";

const scenario = (thread, check, fields = "") =>
  `{ ${fields} async thread({ redis, id }) { ${thread} }, async check({ redis }) { ${check} } }`;
const search = (head, ...roles) => searchFile(project(`${head}\nexport default ${scenario(...roles)};`));

describe("a check that relies on what threads did to a module is refused", () => {
  test.each([
    ["let most: number = 0;", "most++", "most"],
    ["const paid: string[] = [];", 'paid.push("a")', "paid.length"],
    ["const winners = new Set();", "winners.add(id)", "winners.size"],
    ["const sent = [];", 'redis.get("k").then(() => sent.push(1))', "sent.length"],
    ["function spy(n) { return [() => n++, () => n]; }; const io = spy(0);", "io[0]()", "io[1]()"],
    ["class Db { static #n = 0; static add(k) { return (Db.#n += k); } }", "Db.add(1)", "Db.add(0)"],
    ["", "globalThis.paid = (globalThis.paid ?? 0) + 1", "globalThis.paid"],
    [
      "let db; const open = async () => (db ??= { rows: [] });",
      "(await open()).rows.push(1)",
      "(await open()).rows.length",
    ],
    // No run without a fault gets two threads past this lock.
    [
      "const seen = { now: 0, most: 0 }; const move = (by) => (seen.most = Math.max(seen.most, (seen.now += by)));",
      'if (await redis.set("lock", 1, "NX", "PX", 9)) { move(1); await redis.duplicate().get("k"); move(-1); }',
      "seen.most",
    ],
  ])("%s", async (head, thread, read) => {
    await expect(search(head, thread, `if (${read} > 1) return "twice"`)).rejects.toThrow(
      /reads memory.*shared: .*oneProcess: true/s,
    );
  });

  test("even one that would always fail", async () => {
    const check = 'if (charges !== 1) return "not once"';
    await expect(
      search("let charges = 0;", 'if (await redis.setnx("k", 1)) charges++', check),
    ).rejects.toThrow("reads memory");
  });

  test("or on what setup did", async () => {
    await expect(
      search("let start;", "", 'if (start) return "no"', "setup() { start = 5 },"),
    ).rejects.toThrow("reads memory");
  });
});

test("a stand-in that only threads consult is refused, unless the scenario says what it means", async () => {
  const head = 'const db = { price: "old" };';
  const thread = `if (id) { db.price = "new"; await redis.del("cache"); }
    else if (!(await redis.get("cache"))) await redis.set("seen", db.price);`;
  const check = 'if ((await redis.get("seen")) === "new") return "saw the new price"';
  await expect(search(head, thread, check)).rejects.toThrow("The verdict depends on");
  expect((await search(head, thread, check, "oneProcess: true,")).verdict).toBe("broken");
  expect((await search(head, thread, check, "oneProcess: false,")).verdict).toBe("holds");
});

test.each([
  ["let inside = 0;", 'if (++inside > 1) await redis.set("overlap", 1); await redis.get("k"); inside--'],
  ["const inside = { now: 0 };", "inside.now += 1; inside.now -= 1"],
  ["let inside;", "if (inside) throw new Error(); inside = true; inside = false"],
  ['import assert from "node:assert"; let inside;', "assert.ok(!inside); inside = id; inside = null"],
])("a thread that looks for others with `%s` is refused, except in one process", async (head, thread) => {
  await expect(search(head, thread, "")).rejects.toThrow(/scenario\.ts:2: .*in and out .* "inside"/);
  expect((await search(head, thread, "", "oneProcess: true,")).verdict).toBe("holds");
});

test("a thread that reads what only setup sets is refused", async () => {
  await expect(search("let key;", "await redis.get(key)", "", 'setup() { key = "n" },')).rejects.toThrow(
    'only "setup" sets',
  );
});

test.each([
  ["a thread's own state", "let tries = 0;", "return ++tries", ""],
  ["a lock within one process", "let busy;", "if (busy) return; busy = true; busy = false", ""],
  [
    "a cache that each fills",
    "let key; const get = () => (key ??= 'n');",
    "await redis.incr(get())",
    "await redis.get(get())",
  ],
  [
    "a transaction, which threads could not run on one connection",
    "",
    'await redis.watch("n"); const n = await redis.get("n"); if (await redis.multi().set("n", +n + 1).exec()) await redis.incr("wins")',
    'if ((await redis.get("n")) !== (await redis.get("wins"))) return "lost"',
  ],
])("%s is fine", async (_, head, thread, check) => {
  expect((await search(head, thread, check)).verdict).toBe("holds");
});

describe("standsInFor", () => {
  const files = (list) => ({
    "scenario.ts": `import { pay, paid } from "./app/pay.ts";
      export default { standsInFor: ${list},
        shared: () => { const rows = []; return { Pool: { insert: (row) => rows.push(row) }, count: () => rows.length }; },
        thread: () => pay(), check: async () => ((await paid()) > 1 ? "twice" : null) };`,
    "app/pay.ts": `import { Pool } from "not-installed"; import db, { count } from "./db.js";
      const pool = new Pool();
      export const paid = () => db.count(), pay = async () => { if (!(await count())) await pool.insert({}); };`,
    "app/db.ts": 'throw new Error("the real database");',
  });

  test("puts shared in the place of a file and of a package", async () => {
    const { violations } = await searchFile(project(files('["./app/db.ts", "not-installed"]')));
    const calls = violations[0].trace.events.filter(({ kind }) => kind === "call");
    expect(calls.map(({ method }) => method)).toEqual(["count", "count", "Pool.insert", "Pool.insert"]);
  });

  test("names a file that is not there", async () => {
    await expect(searchFile(project(files('["./db.ts"]')))).rejects.toThrow('Could not resolve "./db.ts"');
  });
});
