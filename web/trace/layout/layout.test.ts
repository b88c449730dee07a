import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { playSchedule } from "../../../engine/schedule/position.ts";
import { virtualProgram } from "../../../engine/schedule/virtual-program.ts";
import { translator } from "../../../engine/text/catalog.ts";
import { analyse } from "../../../engine/trace/analysis/analyse.ts";
import { narrator } from "../../../engine/trace/analysis/narrator.ts";
import { lessons, loadRunnable } from "../../../lessons/catalog.ts";
import { messages } from "../messages.ts";
import { marksOf } from "./marks.ts";
import { sceneOf, stopsOf, within } from "./scene.ts";

const run = (thread) => ({ kind: "run", thread, connection: 0 });

async function sceneFor(lesson, threads, schedule, axis = "order", room = 900) {
  const program = virtualProgram(await loadRunnable(lesson, undefined, { threads }), setImmediate);
  const { trace } = await (await playSchedule(program, schedule)).finish(() => 0);
  const analysis = analyse(trace);
  return sceneOf(analysis, marksOf(analysis, narrator(trace, "en"), translator(messages, "en")), axis, room);
}

test("the write that changes nothing is drawn, at fault, and the write it erased is known", async () => {
  const { marks, faults, erased } = await sceneFor("unlocked", 2, [run(0), run(1), run(0), run(1)]);
  expect(marks.map(({ label }) => label)).toEqual(["GET 200", "GET 200", "SET 100", "SET 100"]);
  expect([...faults.keys()]).toEqual([marks[3].seq]);
  expect([...erased]).toEqual([[marks[2].seq, marks[3].seq]]);
});

test("failed attempts in a row are one mark", async () => {
  const { lanes } = await sceneFor("set-nx-lock", 2, [run(0), run(1), run(1), run(1)]);
  expect(lanes.get(1)[0]).toMatchObject({ look: "futile", seqs: { length: 3 } });
  expect(lanes.get(1).map(({ label }) => label)).toEqual([
    "SET NX ∅",
    "SET NX",
    "GET 100",
    "SET 0",
    "Lua unlock",
  ]);
});

test("in every lesson marks keep Redis's order and never overlap, and the whole run fits when asked", async () => {
  for (const { id } of lessons) {
    const { marks, lanes } = await sceneFor(id, 4, []);
    expect(
      marks.every((mark, index) => index === 0 || mark.x > marks[index - 1].x),
      id,
    ).toBe(true);
    for (const lane of lanes.values()) {
      expect(
        lane.every((mark, index) => index === 0 || mark.x > lane[index - 1].x + lane[index - 1].width),
        id,
      ).toBe(true);
    }
    for (const axis of ["whole", "time"]) {
      const squeezed = await sceneFor(id, 4, [], axis, 300);
      expect(Math.max(...squeezed.marks.map(({ x, width }) => x + width)), id).toBeLessThanOrEqual(300);
    }
  }
});

test("playback rests once after each mark, and only what is in view is picked", () => {
  expect(stopsOf([{ seq: 1 }, { seq: 3 }, { seq: 4 }], 7)).toEqual([0, 3, 4, 7]);
  expect(within([0, 10, 20, 30, 40, 50], (x) => x, 15, 35)).toEqual([10, 20, 30, 40]);
});
