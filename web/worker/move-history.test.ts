import { setImmediate } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { begin, playSchedule } from "../../engine/playback/position.ts";
import { isFault } from "../../engine/schedule/faults.ts";
import { virtualProgram } from "../../engine/thread/virtual-program.ts";
import { lessons, loadRunnable } from "../../lessons/catalog.ts";
import { actionsAmong, affords, offersOf } from "../step/offers.ts";
import { MoveHistory } from "./move-history.ts";

const run = (thread) => ({ kind: "run", thread, connection: 0 });

async function start(lesson, variant, settings) {
  const program = virtualProgram(
    await loadRunnable(lesson, variant, { threads: 2, ...settings }),
    setImmediate,
  );
  return { program, line: new MoveHistory(await begin(program), setImmediate) };
}

/** Presses buttons that Step would offer, until the run ends. */
async function playAtRandom(line, faults, seed) {
  let view = await line.snapshotAt([]);
  for (const pick of fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 200 })) {
    if (view.trace.ending) break;
    // Faults are held back for a while, or they would all be spent on the first moves.
    const budget = view.schedule.length < seed % 8 ? {} : faults;
    const actions = view.threads.flatMap(({ thread }) => actionsAmong(offersOf(view, thread)));
    const choices = [
      ...actions.filter(({ next }) => !next?.futile).map(({ move }) => [move]),
      ...view.moves.filter(({ kind }) => isFault(kind) && affords(view, budget, kind)).map((move) => [move]),
    ];
    if (view.wait && affords(view, budget, "pause", view.wait.pauses.length)) choices.push(view.wait.moves);
    // With nothing else to do, the learner sends an attempt that fails.
    const moves = choices[pick % choices.length] ?? [actions[0].move];
    view = await line.snapshotAfter([...view.schedule, ...moves]);
  }
  return view;
}

describe("a line of play", () => {
  it("gives the same trace after going back and branching as from scratch", async () => {
    const { program, line } = await start("unlocked");
    const lost = await line.snapshotAt([0, 1, 0, 1].map(run));
    const serial = await line.snapshotAt([0, 0, 1, 1].map(run));
    expect([lost.trace.verdict, serial.trace.verdict]).toEqual(["broken", "holds"]);
    expect(serial.trace).toEqual((await playSchedule(program, serial.schedule)).trace);
  });

  it("stops before a move that is not possible", async () => {
    const { line } = await start("unlocked");
    expect((await line.snapshotAt([0, 0, 0, 1].map(run))).schedule).toEqual([0, 0].map(run));
  });

  it("fires a timer for the learner, and leaves no stop before it", async () => {
    const { line } = await start("unlocked", undefined, { threads: 1, params: { work: 50 } });
    const working = await line.snapshotAfter([run(0)]);
    expect(working.wait).toMatchObject({ ms: 50, pauses: [] });
    const rested = await line.snapshotAfter([...working.schedule, ...working.wait.moves]);
    expect(rested.schedule.map(({ kind }) => kind)).toEqual(["run", "tick", "timer"]);
    expect(rested.stops.map(({ moves }) => moves)).toEqual([0, 1, 3]);
    expect(rested.threads[0].next[0].command[0]).toBe("SET");
  });

  it("lets time pass over a thread that could only wait, at no cost in pauses", async () => {
    const { line } = await start("set-nx-lock", undefined, { params: { work: 50 } });
    const { wait, schedule } = await line.snapshotAfter([0, 0].map(run));
    expect(wait.pauses).toEqual([]);
    expect((await line.snapshotAfter([...schedule, ...wait.moves])).faults).toEqual({});
  });

  const variants = lessons.flatMap(({ id, variants }) => variants.map(({ name }) => [id, name]));
  it.each(variants)("always offers a way on in %s/%s, with no fault to spend", async (lesson, variant) => {
    const { line } = await start(lesson, variant);
    const view = await playAtRandom(line, {}, 7);
    expect(view.trace.ending).toBeDefined();
    expect(view.faults).toEqual({});
  });

  it.each(lessons)("offers enough moves to win the challenge of $id", async (lesson) => {
    const { line } = await start(lesson.id, lesson.challengeVariant, { threads: lesson.stepThreads });
    let verdict = "incomplete";
    for (let seed = 0; seed < 500 && verdict !== "broken"; seed++) {
      verdict = (await playAtRandom(line, lesson.faults, seed)).trace.verdict;
    }
    expect(verdict).toBe("broken");
  });
});
