import { describe, expect, test } from "vitest";
import { explore } from "../../search/explore.ts";
import { programOf } from "../../search/fixtures/programs.ts";
import { analyse } from "./analyse.ts";
import { counterexample, finished, lessonProgram, ownRun, steer } from "./fixtures/runs.ts";
import { keysAt } from "./keyspace.ts";
import { narrator } from "./narrator.ts";
import { totalsOf } from "./totals.ts";

const summary = (trace) => narrator(trace, "en").summary();
const story = (trace) =>
  narrator(trace, "en")
    .story()
    .map(({ text }) => text);

test("a lost update is told in both languages", async () => {
  const trace = await finished(lessonProgram("unlocked"), "1 2 1 2");
  const [en, zh] = [narrator(trace, "en"), narrator(trace, "zh")];
  expect([en.headline(), en.headline(2)]).toEqual(["1 of 2 deductions lost", "Nothing broken so far"]);
  expect(en.summary()).toBe("T2 read 200 before T1 wrote 100, then wrote 100 over it.");
  expect(zh.summary()).toBe("T2 先读到 200，T1 随后写入 100；T2 并不知情，用 100 把它盖掉了。");
});

test.each([
  ["set-nx-lock", "default", { pause: 1 }, /ran out while it was paused.*both inside.*wrote 100 over it/],
  ["lua-atomic", "default", { "lost-reply": 1 }, /the reply was lost.*took 100 again/],
  ["missing-nx", "upsert", {}, /wrote over “lock” while T\d held it/],
  ["missing-nx", "xx", {}, /XX only writes a key that already exists/],
  ["setnx-expire", "two-commands", { crash: 1 }, /crashed before giving it an expiry.*TTL −1/],
  ["plain-del", "del", { pause: 1 }, /ran out.*deleted “lock”, which by then belonged to T\d/],
  ["lease-expiry", "default", {}, /ran out while it was still working/],
  ["reentrant-lock", "set-nx", {}, /waits for lock, which it holds itself/],
  ["failover", "default", { failover: 1 }, /replica that had never heard of T\d’s lock/],
  ["redlock", "default", { "clock-jump": 1 }, /Node \d’s clock jumped ahead/],
  ["deadlock", "any-order", {}, /T2 waits for \S+, which T1 holds/],
  ["oversell", "check-then-decr", {}, /saw stock at 1 and went ahead/],
  ["oversell", "unguarded-script", {}, /nothing stopped it at zero/],
  ["watch-multi", "shared-connection", {}, /shared a connection.*over it/],
  ["stale-cache", "plain", {}, /wrote the old .* back into it/],
  ["rate-limit", "incr-then-expire", { crash: 1 }, /the key stays for ever/],
])("the search's counterexample for %s (%s) is explained", async (id, variant, faults, sentence) => {
  expect(summary(await counterexample(id, variant, faults))).toMatch(sentence);
});

describe("a defence that worked is named", () => {
  test.each([
    [
      "fencing",
      "read-and-write",
      "1 1 pause1 tick 2 2 wake1 1",
      "came with fencing token 1, and fence was already 2",
    ],
    [
      "watch-multi",
      "own-connection",
      "1 2 1 2 1 2",
      "T1 changed balance after T2’s WATCH, so T2’s EXEC aborted",
    ],
    ["watchdog", "watchdog", "1", "T1 renewed its lease"],
    ["reentrant-lock", "redisson", "1 1 2 2 2", "T1’s message woke T2."],
    ["reentrant-lock", "redisson", "1 1", "its hold count is 2"],
    ["redlock", "default", "1 1 1", "T1 entered with “lock” on 3 of 3 nodes."],
    ["retry-twice", "idempotent", "lost-reply1 1", "The second time it changed nothing."],
  ])("%s (%s) after %s", async (id, variant, words, sentence) => {
    const trace = await finished(lessonProgram(id, variant), words);
    expect(trace.verdict).toBe("holds");
    expect(story(trace).join("\n")).toContain(sentence);
  });
});

test("an old value written back after a delete is found in code that no lesson has", async () => {
  const scenario = {
    setup: ({ redis }) => redis.hset("user", "name", "Ann"),
    async thread({ redis, id }) {
      if (id === 0) return redis.set("copy", await redis.hget("user", "name"));
      await redis.hset("user", "name", "Bea");
      await redis.del("copy");
    },
    check: async ({ redis }) => ((await redis.get("copy")) === "Ann" ? "stale" : undefined),
  };
  expect(summary(await ownRun(scenario, 2, "1 2 2 1"))).toBe(
    "T1 read Ann from user.name. Then user.name became Bea and T2 deleted “copy”, but T1 wrote the old Ann back into it.",
  );
  expect(story(await ownRun(scenario, 2, "1 2 1 2"))).toEqual([]);
});

test("a lost update is found in a hash field, with no ledger, and other fields are left out of it", async () => {
  const scenario = (fieldOf) => ({
    async thread({ redis, id }) {
      await redis.hset("h", fieldOf(id), Number(await redis.hget("h", fieldOf(id))) + 1);
    },
    check: () => "wrong",
  });
  expect(
    summary(
      await ownRun(
        scenario(() => "n"),
        2,
        "1 2 1 2",
      ),
    ),
  ).toBe("T2 read nil before T1 wrote 1, then wrote 1 over it.");
  expect(summary(await ownRun(scenario(String), 2, "1 2 1 2"))).toBe("The check failed: wrong.");
});

test("without a check, the write that lost an update is blamed, and the last event is not", async () => {
  const scenario = {
    thread: async ({ redis }) => void (await redis.set("n", Number(await redis.get("n")) + 1)),
  };
  const { trace } = (await explore(programOf(scenario, { threads: 2 }))).violations[0];
  const words = narrator(trace, "en");
  const blamed = words.story().filter(({ bad }) => bad);
  expect(blamed.map(({ seq }) => trace.events[seq].command)).toEqual([["SET", "n", "1"]]);
  expect(words.violation(trace.violations[0])).toMatch(/wrote 1 over it.*it would be 2/);
});

test("a key with no TTL is not blamed for a complaint about something else", async () => {
  const scenario = {
    async thread({ redis }) {
      await redis.set("charged", 1);
      await redis.set("shipped", 1);
    },
    check: () => "not shipped",
  };
  expect(summary(await ownRun(scenario, 1, "1 crash1"))).toBe(
    "T1 crashed, and none of its clean-up ran. The check failed: not shipped.",
  );
});

test("belief, truth, waiting and memory are known at any cursor", async () => {
  const { trace } = await steer(lessonProgram("set-nx-lock"), "1 1 2 pause1 tick 2 2 2");
  const [words, analysis] = [narrator(trace, "en"), analyse(trace)];
  const seqOf = (wanted) => trace.events.findIndex(({ kind }) => kind === wanted);
  const [paused, expired] = [seqOf("pause"), seqOf("expiry")];

  expect(words.waitsFor(1, paused)).toBe("waits for lock, which T1 holds");
  expect(words.waitsFor(1)).toBeUndefined();
  expect([words.memory(0, paused), words.memory(0)]).toEqual([
    ["balance = 200"],
    ["balance = 200 (now 100)"],
  ]);
  expect(analysis.activities[0].intervals[0]).toMatchObject({ kind: "holding", mistakenFrom: expired });
  const state = (cursor) =>
    keysAt(analysis, cursor).map(({ key, value, ttl }) => [key, words.value(value), ttl]);
  expect(state(paused)).toEqual([
    ["balance", "200", null],
    ["lock", "T1’s token", 2000],
  ]);
  expect(state(expired + 1)).toEqual([["balance", "200", null]]);
  expect(totalsOf(trace)).toMatchObject({ waitingMs: 2001, durationMs: 2001 });
});

test("a thread that counted a node it had already lost is not said to have entered with a minority", async () => {
  const twoNodesTaken = await steer(lessonProgram("redlock"), "1 1");
  let position = await twoNodesTaken.play(
    twoNodesTaken.moves.find(({ kind, node }) => kind === "clock-jump" && node === 1),
  );
  for (const thread of [1, 1, 1, 0])
    position = await position.play(
      position.moves.find((move) => move.kind === "run" && move.thread === thread),
    );
  expect(summary(position.trace)).toMatch(
    /jumped ahead.*T2 entered with “lock” on 2 of 3 nodes. T1 counted 2 of 3 nodes as its own and entered, though by then it held only 1 of them.*both inside/,
  );
});

test("a script that only read the balance again is not called refused", async () => {
  const trace = await finished(lessonProgram("fencing", "read-and-write"), "1 lost-reply1 1");
  expect(story(trace).join(" ")).not.toContain("refused");
});

test("a script's answer of 1 is not remembered as a value that the script read", async () => {
  const trace = await finished(lessonProgram("fencing", "write-only"), "1 1 1 1");
  expect(narrator(trace, "en").memory(1)).toEqual(["tokens = 2", "balance = 100"]);
});

test("renewals are counted as far as the cursor", async () => {
  const trace = await finished(lessonProgram("watchdog", "watchdog", 1), "1");
  const renewed = analyse(trace).findings.find(({ kind }) => kind === "renewed");
  const words = narrator(trace, "en");
  expect(words.explain(renewed, renewed.seq + 1)).not.toContain("times");
  expect(words.explain(renewed, renewed.repeats[0] + 1)).toContain("2 times over");
});

test("a script is shown with what it stored", async () => {
  const trace = await finished(lessonProgram("lua-atomic"), "1");
  const script = trace.events.find(({ kind }) => kind === "command");
  expect(narrator(trace, "en").eventWithEffect(script)).toMatch(/^EVAL .*; now balance = 100$/);
});
