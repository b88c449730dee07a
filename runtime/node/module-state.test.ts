import { describe, expect, test } from "vitest";
import { project, resultOf, searchFile } from "./fixtures/project.ts";

const scenario = (thread, check, setup = "") =>
  `{ setup() { ${setup} }, async thread({ redis, id }) { ${thread} }, async check({ redis }) { ${check} } }`;
const search = (head, ...roles) => searchFile(project(`${head}\nexport default ${scenario(...roles)};`));

describe("a check that relies on what threads did to a module is refused", () => {
  test.each([
    ["most", "let most: number = 0;", "most++", "most"],
    ["seen.most", "const seen = { most: 0 };", "seen.most += 1", "seen.most"],
    ["seen", "const seen = {};", "seen[id] = true", "Object.keys(seen)"],
    ["paid", "const paid: string[] = [];", 'paid.push("a")', "({ paid })"],
    ["winners", "const winners = new Set();", "winners.add(1)", "winners.size"],
    ["stock", 'const stock = new Map([["a", 1]]);', 'stock.set("a", 0)', 'stock.get("a")'],
    [
      "bank.charges",
      "class Bank { charges = 0; }; const bank = new Bank();",
      "bank.charges++",
      "bank.charges",
    ],
    ["all[…].paid", "const all = [{ paid: 0 }];", "all[0].paid++", "all[0].paid"],
    ["sent", "const sent = [];", 'redis.get("k").then(() => sent.push(1))', "sent"],
    [
      "log",
      "const io = ((log) => ({ add: () => log.push(1), all: () => log }))([]);",
      "io.add()",
      "io.all()",
    ],
    ["n", "function spy(n) { return [() => n++, () => n]; }; const io = spy(0);", "io[0]()", "io[1]()"],
    ["Bank.charges", "class Bank { static charges = 0; }", "Bank.charges++", "Bank.charges"],
    [
      "#rows",
      "class Table { #rows = []; add() { this.#rows.push(1); } size() { return this.#rows.length; } }; const table = new Table();",
      "table.add()",
      "table.size()",
    ],
    [
      "calls",
      "function spy() { let calls = 0; return [() => calls++, () => calls]; }; const [call, count] = spy();",
      "call()",
      "count()",
    ],
    ["globalThis.paid", "", "globalThis.paid = (globalThis.paid ?? 0) + 1", "globalThis.paid ?? 0"],
    ["globalThis.paid", "const all = globalThis; all.paid = [];", "all.paid.push(1)", "all.paid"],
    ["rows", "let rows; const all = () => (rows ??= []);", "all().push(1)", "all()"],
    [
      "globalThis.db.rows",
      "const db = () => (globalThis.db ??= { rows: [] });",
      "db().rows.push(1)",
      "db().rows",
    ],
    [
      "#paid",
      "class Db { #paid = 0; static get() { if (!this.one) this.one = new Db(); return this.one; } pay() { this.#paid++; } paid() { return this.#paid; } }",
      "Db.get().pay()",
      "Db.get().paid()",
    ],
  ])("%s", async (name, head, thread, read) => {
    await expect(search(head, thread, `await redis.set("k", JSON.stringify(${read}))`)).rejects.toThrow(
      `"check" reads "${name}", which "thread" changes`,
    );
  });

  test.each([
    ["db.ts", "const rows = []; export const insert = () => rows.push(1), count = () => rows.length;"],
    ["db.cjs", "const rows = []; exports.insert = () => rows.push(1); exports.count = () => rows.length;"],
  ])("in the imported %s", async (file, text) => {
    const roles = scenario("insert()", 'if (count() > 1) return "twice"');
    const entry = `import { count, insert } from "./${file}";\nexport default ${roles};`;
    await expect(searchFile(project({ "scenario.ts": entry, [file]: text }))).rejects.toThrow('reads "rows"');
  });

  test("or on what setup did", async () => {
    await expect(search("let start;", "", 'if (start) return "no"', "start = 5")).rejects.toThrow(
      'reads "start", which "setup" changes',
    );
  });
});

test.each([
  ["let inside = 0;", 'if (++inside > 1) await redis.set("overlap", 1); inside--'],
  ["const inside = { now: 0 };", "inside.now += 1; inside.now -= 1"],
  ["let inside;", "if (inside) throw new Error(); inside = true; inside = false"],
  ['import assert from "node:assert"; let inside;', "assert.ok(!inside); inside = id; inside = null"],
])("a thread that looks for others with `%s` is refused", async (head, thread) => {
  await expect(search(head, thread, "")).rejects.toThrow(/scenario\.ts:2: .*in and out .* "inside"/);
});

test("a thread that reads what only setup sets is refused", async () => {
  await expect(search("let key;", "await redis.get(key)", "", 'key = "n"')).rejects.toThrow(
    'only "setup" sets',
  );
});

test.each([
  ["a constant", "const LIMIT = 1;", "await redis.set('n', LIMIT)", "await redis.set('n', LIMIT)"],
  ["a thread's own state", "let tries = 0;", "tries++", ""],
  ["a lock within one process", "let busy;", "if (busy) return; busy = true; busy = false", ""],
  ["a cache that each fills", "let key; const get = () => { if (!key) key = 'n'; };", "get()", "get()"],
  [
    "a singleton of which it reads a constant",
    "class Lock { key = 'k'; take() { this.token = 1; } }; let lock; const get = () => (lock ??= new Lock());",
    "get().take()",
    "await redis.get(get().key)",
  ],
  [
    "a list that each makes for itself",
    "function list(options) { options.all ??= []; return options.all; }",
    "list({}).push(1)",
    "await redis.get(list({}).length)",
  ],
  ["a local of the same name", "let n = 0;", "n++", "const n = 1; await redis.get(n)"],
  [
    "another field of the same object",
    "class Lock { key = 'k'; held = []; take() { this.token = 1; this.held.push(1); } }; const lock = new Lock();",
    "lock.take()",
    "await redis.get(lock.key)",
  ],
])("%s is fine", async (_, head, thread, check) => {
  expect((await search(head, thread, check)).verdict).toBe("holds");
});

test("marked code means what it did", async () => {
  const head = `const Base = class { #n = 1; #twice = () => 2 * this.#n; static #made = 0; #own() { return this.#n++; }
      all() { return [this.#own(), this.#twice(), Base.#made, #n in this]; } };
    const made = new (class extends Base {})(), tag = (parts) => parts[0], { a, b = 2 } = { a: 1 }, later = [];
    for (let at = 0; at < 2; at++) later.push(() => at);
    let unset;
    const sum = (x, get = () => x) => (y) => (z) => Math.max(x + y + z, get());`;
  const body = `return [made.all(), new Base().all(), Object.keys(made), tag\`t\`, { a, b }, typeof unset, later.map((get) => get()), sum(1)(2)(3)];`;
  const all = [1, 4, 0, true];
  expect(await resultOf(body, head)).toEqual([all, all, [], "t", { a: 1, b: 2 }, "undefined", [0, 1], 6]);
});
