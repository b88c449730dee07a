import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { expect, test } from "vitest";
import { locked, programOf, unlocked } from "../search/fixtures/programs.ts";
import { scheduleOf } from "./from-live.ts";
import { begin, playSchedule } from "./position.ts";

const run = (thread) => ({ kind: "run", thread, connection: 0 });
const seeded = (seed) => uniformFloat64.bind(null, xoroshiro128plus(seed));

test("a position can be played on in two ways, and is left as it was", async () => {
  const read = await (await begin(programOf(unlocked))).play(run(0));
  const lost = await read.play(run(1), run(0), run(1));
  const fine = await read.play(run(0), run(1), run(1));
  expect([lost.trace.verdict, lost.trace.ending.outcome]).toEqual(["broken", 100]);
  expect([fine.trace.verdict, fine.trace.ending.outcome]).toEqual(["holds", 0]);
  expect(read.trace.verdict).toBe("incomplete");
  expect(read.threads.map(({ next }) => next[0].command[0])).toEqual(["SET", "GET"]);
  expect(lost.moves).toEqual([]);
});

test("a blocked thread says what it waits for, and may still send its attempt", async () => {
  const taken = await playSchedule(programOf(locked), [run(0)]);
  expect(taken.threads[1]).toMatchObject({ waitsFor: ["lock"], next: [{ futile: true }] });
  const tried = await taken.play(run(1));
  expect(tried.trace.events.filter((event) => event.failedAttempt)).toMatchObject([
    { thread: 1, reply: null },
  ]);
});

test("letting time pass over a thread that could act counts as pausing it, once", async () => {
  const taken = await playSchedule(programOf(locked), [run(0), run(1)]);
  expect([taken.nextDeadline, taken.tickPauses]).toEqual([101, [0]]);
  const both = await taken.play({ kind: "tick" }, run(1));
  expect(both.faults).toEqual({ pause: 1 });
  expect(both.trace.violations).toMatchObject([{ property: "two-holders", threads: [1, 0] }]);
});

test("a move that is not possible is named", async () => {
  const program = programOf(unlocked);
  await expect(playSchedule(program, [run(0), run(0), run(0)])).rejects.toThrow(/Move 3 \("run" for T1\)/);
  await expect(playSchedule(program, [run(7)])).rejects.toThrow(/Move 1/);
  await expect(playSchedule(program, [{ kind: "tick" }])).rejects.toThrow(/Move 1/);
});

test("the events of any run lead back to a schedule with the same ending", async () => {
  const program = programOf(locked, { threads: 4 });
  for (let seed = 1; seed <= 10; seed++) {
    const paused = await playSchedule(program, [
      run(0),
      run(0),
      run(1),
      { kind: "pause", thread: 0 },
      { kind: "tick" },
      run(1),
    ]);
    const { trace } = await paused.finish(seeded(seed));
    const again = await playSchedule(program, await scheduleOf(program, trace));
    expect(again.trace.ending).toEqual(trace.ending);
  }
});
