import { expect, test } from "vitest";
import { analyse } from "./analyse.ts";
import { finished, lessonProgram, steer } from "./fixtures/runs.ts";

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

test("one stale write can erase several deductions", async () => {
  const trace = await finished(unlocked(3), "1 2 2 3 3 1");
  expect(losses(trace).map(([, erased, by]) => [erased, by])).toEqual([
    ["T2 SET balance 200", "T1 SET balance 200"],
    ["T3 SET balance 100", "T1 SET balance 200"],
  ]);
});

test("a deduction that is overwritten but lives on in a later write is not lost", async () => {
  const trace = await finished(unlocked(3), "1 2 1 3 2 3");
  expect(losses(trace)).toEqual([["T3 GET balance", "T2 SET balance 200", "T3 SET balance 100"]]);
});

test("a resent script is a second charge, and a resent SET is not", async () => {
  const twice = analyse(await finished(lessonProgram("lua-atomic"), "lost-reply1 1"));
  expect(twice.ledger.entries).toMatchObject([{ kind: "repeated", thread: 0, amount: -100 }]);
  expect(analyse(await finished(unlocked(2), "1 lost-reply1 1")).ledger.entries).toEqual([]);
});

test("a resent SET erases what was written in between", async () => {
  const { gist } = analyse(await finished(unlocked(2), "1 lost-reply1 2 2 1"));
  expect(gist).toMatchObject([{ kind: "lost-update", threads: [0, 1], facts: { order: "resent" } }]);
});

test("a crashed thread owes only what it paid", async () => {
  const standings = async (words) => {
    const { ledger } = analyse(await finished(lessonProgram("set-nx-lock"), words));
    return [ledger.standings[0], ledger.balances.at(-1).due, ledger.entries.length];
  };
  expect(await standings("1 1 crash1")).toEqual(["crashed-unpaid", 100, 0]);
  expect(await standings("1 1 1 crash1")).toEqual(["crashed-paid", 0, 0]);
});

test("a thread that skipped the work is unpaid, unless it claims otherwise", async () => {
  const honest = analyse(await finished(lessonProgram("try-lock"), "1 2")).ledger;
  expect([honest.standings, honest.entries]).toEqual([["paid", "unpaid"], []]);
  const lying = analyse(await finished(lessonProgram("try-lock", "always-success"), "1 2")).ledger;
  expect(lying.entries).toMatchObject([{ kind: "unbacked", thread: 1, amount: 100 }]);
});

test("a loss shows before the run has ended", async () => {
  const { trace } = await steer(unlocked(3), "1 2 1 2");
  expect(trace.verdict).toBe("incomplete");
  expect(losses(trace)).toHaveLength(1);
});
