import { checkTraceSize } from "../../engine/trace/file/json.ts";
import { parseTrace } from "../../engine/trace/file/parse.ts";
import type { Trace } from "../../engine/trace/trace.ts";
import { findLesson, loadSource } from "../../lessons/catalog.ts";
import { snapshotAt } from "../worker/engine.ts";
import { type LessonSource, lessonBehind } from "../worker/source.ts";
import { WorkerError } from "../worker/watched-worker.ts";
import { runDigest } from "./steps.ts";

export interface OpenedTrace {
  readonly trace: Trace;
  /** The lesson that the trace came from. It and `code` are absent if today's lesson gives another run. */
  readonly lesson?: LessonSource;
  readonly code?: string;
  readonly mismatch?: "unknownLesson" | "lessonChanged";
}

/** Whether today's lesson still gives this trace. A live run has no schedule to try, so it is assumed to match. */
async function stillMatches(lesson: LessonSource, trace: Trace): Promise<boolean> {
  if (!trace.schedule) return true;
  try {
    const today = await snapshotAt(lesson, trace.schedule);
    return today.schedule.length === trace.schedule.length && runDigest(today.trace) === runDigest(trace);
  } catch (error) {
    if (error instanceof WorkerError) throw error;
    return false;
  }
}

export async function readTrace(file: File): Promise<OpenedTrace> {
  checkTraceSize(file.size);
  const trace = parseTrace(await file.text());
  const lesson = lessonBehind(trace.subject);
  if (!lesson) return { trace };
  const known = findLesson(lesson.lesson)?.variants.some(({ name }) => name === lesson.variant);
  if (!known) return { trace, mismatch: "unknownLesson" };
  if (!(await stillMatches(lesson, trace))) return { trace, mismatch: "lessonChanged" };
  return { trace, lesson, code: await loadSource(lesson.lesson, lesson.variant) };
}
