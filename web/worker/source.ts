import type { Params } from "../../engine/scenario/scenario.ts";
import type { Subject } from "../../engine/trace/trace.ts";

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
  /** The lesson that marks it. `strict` judges every property, not only those of the lesson's fix. */
  readonly exercise?: { readonly lesson: string; readonly strict: boolean } | undefined;
}

/** Plain JSON from which the worker builds a `Program`. */
export type ProgramSource = LessonSource | CodeSource;

/** The lesson behind a trace, if it came from one. */
export function lessonBehind({ origin, threads, params }: Subject): LessonSource | undefined {
  return origin.kind === "lesson" ? { ...origin, threads, params } : undefined;
}
