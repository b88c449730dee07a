import type { Params } from "../../engine/scenario/scenario.ts";
import type { Language } from "../../engine/text/catalog.ts";
import type { Subject, Trace } from "../../engine/trace/trace.ts";

export interface LessonSource {
  readonly kind: "lesson";
  readonly lesson: string;
  readonly variant?: string | undefined;
  readonly threads?: number | undefined;
  readonly params?: Params | undefined;
}

/** Code from the playground's editor. */
export interface CodeSource {
  readonly kind: "code";
  readonly code: string;
  readonly threads?: number | undefined;
  /** Runs its `thread` in one trial of a lesson's exercise, counted from 0. Complaints are in `language`. */
  readonly exercise?:
    | { readonly lesson: string; readonly trial: number; readonly language: Language }
    | undefined;
}

/** A real program, as far as a search has learned it. Its trace carries that. */
export interface LearnedSource extends Pick<Trace, "subject" | "setup"> {
  readonly kind: "learned";
}

/** Plain JSON from which the worker builds a `Program`. */
export type ProgramSource = LessonSource | CodeSource | LearnedSource;

/** The lesson behind a trace, if it came from one. */
export function lessonBehind({ origin, threads, params }: Subject): LessonSource | undefined {
  return origin.kind === "lesson" ? { ...origin, threads, params } : undefined;
}
