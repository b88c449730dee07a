import { setImmediate } from "node:timers/promises";
import { type Position, playSchedule } from "../../engine/playback/position.ts";
import { InputError, messageOf } from "../../engine/scenario/errors.ts";
import type { Settings } from "../../engine/scenario/subject.ts";
import type { Schedule } from "../../engine/schedule/move.ts";
import { virtualProgram } from "../../engine/thread/virtual-program.ts";
import type { Trace } from "../../engine/trace/trace.ts";
import { loadRunnable } from "../../lessons/catalog.ts";

export interface LessonSchedule extends Settings {
  readonly lesson: string;
  readonly variant?: string | undefined;
  readonly schedule: Schedule;
}

/** Where the lesson stands on the model after this schedule. */
export async function positionAfter({
  lesson,
  variant,
  threads,
  params,
  schedule,
}: LessonSchedule): Promise<Position> {
  const runnable = await loadRunnable(lesson, variant, { threads, params });
  return playSchedule(virtualProgram(runnable, setImmediate), schedule);
}

export const traceOfSchedule = async (asked: LessonSchedule) => (await positionAfter(asked)).trace;

function commandsIn({ events }: Trace): string[] {
  return events.flatMap((event) =>
    event.kind === "command" ? JSON.stringify([event.thread, event.command, event.reply]) : [],
  );
}

/**
 * Runs a lesson's trace again with today's code, and requires the same result as the file's. A trace that is
 * not a lesson's is returned unchanged.
 */
export async function upToDate(trace: Trace): Promise<Trace> {
  const { schedule, subject } = trace;
  if (subject.origin.kind !== "lesson" || !schedule || trace.mode === "replay") return trace;
  const { lesson, variant } = subject.origin;
  const mismatch = (why: string) =>
    new InputError(`This trace no longer matches the lesson "${lesson}". ${why}`);
  const fresh = await traceOfSchedule({ ...subject, lesson, variant, schedule }).catch((error) => {
    throw error instanceof InputError ? mismatch(messageOf(error)) : error;
  });
  const [recorded, current] = [commandsIn(trace), commandsIn(fresh)];
  const at = [...current, undefined].findIndex((command, index) => command !== recorded[index]);
  if (at < 0) return fresh;
  throw mismatch(
    `Its command ${at + 1} is ${recorded[at] ?? "missing"}, where the lesson has ${current[at] ?? "none"} (as [thread, command, reply]).`,
  );
}
