import { setImmediate } from "node:timers/promises";
import type { Schedule } from "../../engine/schedule/move.ts";
import { type Position, playSchedule } from "../../engine/schedule/position.ts";
import { virtualProgram } from "../../engine/schedule/virtual-program.ts";
import { lessonOf, loadRunnable } from "../../lessons/catalog.ts";
import type { Topic } from "../wire/room-responses.ts";

/** Runs a lesson's own code from the start, so it needs nothing from whichever server saw the last move. */
export async function positionAfter(
  { lesson, variant }: Topic,
  schedule: Schedule,
  threads = lessonOf(lesson).stepThreads,
): Promise<Position> {
  const runnable = await loadRunnable(lesson, variant, { threads });
  return playSchedule(virtualProgram(runnable, setImmediate), schedule);
}
