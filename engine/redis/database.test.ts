import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { COMMANDS } from "./commands/table.ts";
import { Database } from "./database.ts";
import { execute } from "./execute.ts";
import { loadLua } from "./lua/index.ts";
import { NEW_SESSION } from "./session.ts";

await loadLua();
const run = (db, ...command) => execute(db, NEW_SESSION, command).reply;
const play = (db, text) => text.split("; ").map((line) => run(db, ...line.split(" ")));

test("a key is alive at its deadline, and gone a millisecond later", () => {
  const db = new Database(0);
  play(db, "SET k 1 PX 1500");
  expect([db.deadlines(), run(db, "TTL", "k")]).toEqual([[1501], 2]);
  expect([db.advance(1500), run(db, "PTTL", "k")]).toEqual([[], 0]);
  expect([db.advance(1), run(db, "TIME")]).toEqual([["k"], ["1", "501000"]]);
});

test("TIME rises with each call, though not inside a script, and the clock catches up with it", () => {
  const db = new Database(1000);
  const twice = "return {redis.call('TIME')[2], redis.call('TIME')[2]}";
  expect([run(db, "TIME")[1], run(db, "EVAL", twice, "0"), run(db, "TIME")[1]]).toEqual([
    "0",
    ["1", "1"],
    "2",
  ]);
  run(db, "SCRIPT", "FLUSH");
  expect(db.fingerprint()).not.toBe(new Database(1000).fingerprint());
  db.advance(1);
  expect(db.fingerprint()).toBe(new Database(1001).fingerprint());
});

test("a field's deadline is one of the database's, and survives a description and a renaming", () => {
  const db = new Database(0);
  play(db, "HSET h a 1 b 2; HPEXPIRE h 10 FIELDS 1 a; HPEXPIRE h 20 FIELDS 1 b");
  const restored = new Database(0);
  restored.restore(db.describe("h"));
  for (const each of [db.clone(), restored, db.rewrite((text) => text)]) {
    expect([each.deadlines(), each.advance(11), run(each, "HKEYS", "h")]).toEqual([[11, 21], [], ["b"]]);
    expect([each.advance(10), each.size]).toEqual([["h"], 0]);
  }
  expect(run(db, "HLEN", "h")).toBe(2);
});

test("a stream's IDs follow the clock, and an entry can be claimed once it has been idle", () => {
  const db = new Database(5);
  expect(play(db, "XADD s * a 1; XADD s * a 2; XGROUP CREATE s g 0").slice(0, 2)).toEqual(["5-0", "5-1"]);
  const claim = "XAUTOCLAIM s g you 100 0 JUSTID";
  expect(play(db, `XREADGROUP GROUP g me COUNT 1 STREAMS s >; ${claim}`)[1]).toEqual(["0-0", [], []]);
  db.advance(100);
  const restored = new Database(db.now);
  restored.restore(db.describe("s"));
  expect(play(restored, `${claim}; XADD s * a 3`)).toEqual([["0-0", ["5-0"], []], "105-0"]);
});

test("neither a clone nor its original sees the other's writes", () => {
  const writes = "HINCRBY h a 1; PEXPIRE l 9; RPUSH l a; RENAME l m; RPUSH m b; RPUSH l c; ZINCRBY z 1 a";
  const db = new Database(0);
  play(db, writes);
  const [first, second, before] = [db.clone(), db.clone(), play(db, "HGETALL h; LRANGE l 0 -1; ZSCORE z a")];
  play(first, writes);
  play(db, writes);
  expect(play(second, "HGETALL h; LRANGE l 0 -1; ZSCORE z a")).toEqual(before);
  expect(first.fingerprint()).toBe(db.fingerprint());
  expect(second.fingerprint()).not.toBe(db.fingerprint());
});

test("a scan in pages returns every key that stays, while others are deleted", () => {
  const db = new Database(0);
  for (let i = 0; i < 100; i++) run(db, "SET", `k${i}`, "1");
  let [cursor, pages] = ["0", 0];
  do {
    const [next, keys] = run(db, "SCAN", cursor);
    run(db, "DEL", ...keys);
    [cursor, pages] = [next, pages + 1];
  } while (cursor !== "0");
  expect([db.size, pages]).toEqual([0, 10]);
});

test.each([
  ["redis.pcall('PFADD', 's', 1) return 1", /PFADD/],
  ["pcall(math.random) return 1", /math\.random/],
  ["redis.call('SADD', 's', 1, 2) return redis.pcall('SPOP', 's')", /random/],
  ["return cmsgpack.pack(1e30)", /64 bits/],
  ["return cjson.encode({[5] = 1, [2^40] = 1, [3] = 1})", /sparse/],
  ["return os.clock()", /os.clock/],
  ["local a = {} a[1] = a return a", /nested/],
  ["while true do pcall(function() while true do end end) end", /instructions/],
])("refuses %s, and runs the next script", (script, cause) => {
  const db = new Database(0);
  expect(() => run(db, "EVAL", script, "0")).toThrow(cause);
  expect(run(db, "EVAL", "return #ARGV", "0", script)).toBe(1);
});

test("the manual lists exactly the supported commands", () => {
  const manual = readFileSync(new URL("../../docs/redis-model.md", import.meta.url), "utf8");
  const listed = manual
    .split("## Supported commands")[1]
    .split("## ")[0]
    .match(/(?<=`)[A-Z][A-Z_ ]+(?=`)/g);
  expect(listed.sort()).toEqual([...COMMANDS.keys()].sort());
});
