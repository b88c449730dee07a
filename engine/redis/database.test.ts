import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { COMMANDS } from "./commands/table.ts";
import { Database } from "./database.ts";
import { execute } from "./execute.ts";
import { loadLua } from "./lua/index.ts";
import { NEW_SESSION } from "./session.ts";

await loadLua();
const run = (db, ...command) => execute(db, NEW_SESSION, command, () => 0).reply;
const play = (db, text) => text.split("; ").map((line) => run(db, ...line.split(" ")));

test("a key is alive at its deadline, and gone a millisecond later", () => {
  const db = new Database(0);
  play(db, "SET k 1 PX 1500");
  expect([db.deadlines(), run(db, "TTL", "k")]).toEqual([[1501], 2]);
  expect([db.advance(1500), run(db, "PTTL", "k")]).toEqual([[], 0]);
  expect([db.advance(1), run(db, "TIME")]).toEqual([["k"], ["1", "501000"]]);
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
  ["redis.pcall('XADD', 's', '*', 'a', 1) return 1", /XADD/],
  ["pcall(math.random) return 1", /math\.random/],
  ["redis.call('SADD', 's', 1, 2) return redis.pcall('SPOP', 's')", /SPOP.*random/],
  ["local a = {} a[1] = a return a", /nested/],
  ["while true do pcall(function() while true do end end) end", /instructions/],
])("refuses %s, and runs the next script", (script, cause) => {
  const db = new Database(0);
  expect(() => run(db, "EVAL", script, "0")).toThrow(cause);
  expect(run(db, "EVAL", "return #ARGV", "0", script)).toBe(1);
});

test("the manual lists exactly the supported commands", () => {
  const manual = readFileSync(new URL("../../docs/redis-model.md", import.meta.url), "utf8");
  const listed = manual.split("## ")[1].match(/(?<=`)[A-Z][A-Z ]+(?=`)/g);
  expect(listed.sort()).toEqual([...COMMANDS.keys()].sort());
});
