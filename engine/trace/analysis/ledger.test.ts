import { expect, test } from "vitest";
import { analyse } from "./analyse.ts";
import { finished, lessonProgram, steer } from "./fixtures/runs.ts";
import { erasedAt } from "./lineage.ts";
import { narrator } from "./narrator.ts";

const unlocked = (threads) => lessonProgram("unlocked", undefined, threads);
const told = (trace, seq) => `T${trace.events[seq].thread + 1} ${trace.events[seq].command.join(" ")}`;
const losses = (trace) =>
  analyse(trace)
    .findings.filter(({ kind }) => kind === "lost-update")
    .map(({ evidence, seq }) => [...evidence, seq].map((one) => told(trace, one)));

test("the write that changes nothing is tied to its stale read and to the write it erased", async () => {
  const trace = await finished(unlocked(2), "1 2 1 2");
  expect(losses(trace)).toEqual([["T2 GET balance", "T1 SET balance 100", "T2 SET balance 100"]]);
  expect(analyse(trace).ledger.balances.at(-1)).toMatchObject({ actual: 100, due: 0 });
});

test("threads that take turns lose nothing", async () => {
  const { findings, ledger } = analyse(await finished(unlocked(3), "1 1 2 2 3 3"));
  expect(findings).toEqual([]);
  expect(ledger.balances.map(({ actual, due }) => [actual, due])).toEqual([
    [300, 300],
    [200, 200],
    [100, 100],
    [0, 0],
  ]);
});

const amounts = (trace) =>
  analyse(trace).findings.flatMap(({ kind, threads, amount }) =>
    amount === undefined ? [] : [[kind, threads[0], amount]],
  );

test("one stale write can erase several deductions", async () => {
  const trace = await finished(unlocked(3), "1 2 2 3 3 1");
  expect(amounts(trace)).toEqual([["lost-update", 0, 200]]);
  expect(narrator(trace, "en").summary()).toBe(
    "T1 read 300 before T3 wrote 100, then wrote 200 over it. That lost 2 deductions at once.",
  );
});

test("a loss is dated when it happens, even if a later write swaps it for another", async () => {
  const trace = await finished(unlocked(3), "1 2 1 3 2 3");
  expect(losses(trace)).toEqual([
    ["T2 GET balance", "T1 SET balance 200", "T2 SET balance 200"],
    ["T3 GET balance", "T2 SET balance 200", "T3 SET balance 100"],
  ]);
  expect(amounts(trace).map(([, , amount]) => amount)).toEqual([100, 0]);
  const { lineage, findings } = analyse(trace);
  const erased = ({ seq }) => erasedAt(lineage.get("0:balance"), seq + 1).map((one) => told(trace, one));
  expect(findings.slice(0, 2).map(erased)).toEqual([["T1 SET balance 200"], ["T2 SET balance 200"]]);
});

test("a stale write can bring back what was lost", async () => {
  const trace = await finished(unlocked(4), "1 2 2 3 3 4 1 4");
  expect(amounts(trace).map(([, , amount]) => amount)).toEqual([200, -100]);
  expect(narrator(trace, "en").story()[1].text).toContain("brought back 1 deduction");
});

test("a resent script is a second charge, and a resent SET is not", async () => {
  expect(amounts(await finished(lessonProgram("lua-atomic"), "lost-reply1 1"))).toEqual([
    ["repeated", 0, -100],
  ]);
  expect(amounts(await finished(unlocked(2), "1 lost-reply1 2 1 2"))).toEqual([]);
});

test("a resent SET erases what was written in between", async () => {
  const { gist } = analyse(await finished(unlocked(2), "1 lost-reply1 2 2 1"));
  expect(gist).toMatchObject([{ kind: "lost-update", threads: [0, 1], facts: { basis: "resent" } }]);
});

test("a crashed thread owes only what it paid", async () => {
  const due = async (words) =>
    analyse(await finished(lessonProgram("set-nx-lock"), words)).ledger.balances.at(-1);
  expect(await due("1 1 crash1")).toMatchObject({ actual: 100, due: 100 });
  expect(await due("1 1 1 crash1")).toMatchObject({ actual: 0, due: 0 });
});

test("a lost deduction stops being expected when one of the two writers crashes, as the check has it", async () => {
  const trace = await finished(lessonProgram("missing-nx", "upsert"), "1 2 1 2 1 2 crash2");
  expect(trace.ending.complaint).toBeUndefined();
  expect(amounts(trace)).toEqual([
    ["lost-update", 1, 100],
    ["not-owed", 1, -100],
  ]);
});

test("a thread that skipped the work is unpaid, unless it claims otherwise", async () => {
  expect(amounts(await finished(lessonProgram("try-lock"), "1 2"))).toEqual([]);
  expect(amounts(await finished(lessonProgram("try-lock", "always-success"), "1 2"))).toEqual([
    ["unbacked", 1, 100],
  ]);
});

test("a balance may go below zero, unless its ledger has a floor", async () => {
  const { trace } = await steer(lessonProgram("unlocked", undefined, 3, { balance: 100 }), "1 1 2 2");
  expect([analyse(trace).findings, narrator(trace, "en").headline()]).toEqual([[], "Nothing broken so far"]);

  const oversold = (await steer(lessonProgram("oversell", "unguarded-script", 4), "1 2 3")).trace;
  expect([narrator(oversold, "en").headline(), narrator(oversold, "en").tone()]).toEqual([
    "Below zero",
    "bad",
  ]);
  const ended = await finished(lessonProgram("oversell", "unguarded-script", 4), "1");
  expect(analyse(ended).findings.filter(({ kind }) => kind === "below-floor")).toHaveLength(2);
});

test("lost money is the headline even where the scenario is not judged by it", async () => {
  const trace = await finished(
    lessonProgram("plain-del", "del", 3, { work: 0 }),
    "1 1 pause1 tick 2 2 2 2 3 3 3 3 wake1",
  );
  const words = narrator(trace, "en");
  expect([trace.verdict, words.headline(), words.tone()]).toEqual(["holds", "2 of 3 deductions lost", "bad"]);
  expect(words.summary()).toMatch(/ran out while it was paused.*over it.*not judged by its result/);
});

test("a loss shows before the run has ended", async () => {
  const { trace } = await steer(unlocked(3), "1 2 1 2");
  expect(trace.verdict).toBe("incomplete");
  expect(losses(trace)).toHaveLength(1);
});
