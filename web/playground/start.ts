import { findLesson, loadSource } from "../../lessons/catalog.ts";
import type { Lesson } from "../../lessons/lesson.ts";
import blank from "./blank.scenario.ts?raw";

/** What the editor was opened on. Each has a draft of its own. */
export type Start =
  | { readonly kind: "blank"; readonly key: string }
  | {
      readonly kind: "lesson" | "exercise";
      readonly key: string;
      readonly lesson: Lesson;
      readonly variant: string;
    };

export const BLANK: Start = { kind: "blank", key: "blank" };

export const lessonStart = (lesson: Lesson, variant: string): Start => ({
  kind: "lesson",
  key: `${lesson.id}/${variant}`,
  lesson,
  variant,
});

export const exerciseStart = (lesson: Lesson): Start => ({
  kind: "exercise",
  key: `exercise/${lesson.id}`,
  lesson,
  variant: lesson.challengeVariant,
});

/** Undefined if the address names a lesson or variant that does not exist. */
export function startOf(query: URLSearchParams): Start | undefined {
  const id = query.get("exercise") ?? query.get("lesson");
  if (id === null) return BLANK;
  const lesson = findLesson(id);
  if (lesson && query.has("exercise")) return exerciseStart(lesson);
  const variant = lesson?.variants.find(({ name }) => name === (query.get("variant") ?? name));
  return lesson && variant && lessonStart(lesson, variant.name);
}

export function queryOf(start: Start): Record<string, string> {
  if (start.kind === "blank") return {};
  return start.kind === "exercise"
    ? { exercise: start.lesson.id }
    : { lesson: start.lesson.id, variant: start.variant };
}

export async function originalOf(start: Start): Promise<string> {
  return start.kind === "blank" ? blank : loadSource(start.lesson.id, start.variant);
}
