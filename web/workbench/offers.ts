import { lessonOf } from "../../lessons/catalog.ts";
import { useTexts } from "./lesson-files.ts";
import type { Choice } from "./selection.ts";

/** A scenario that has a button, named after its lesson or after its variant. */
export interface Offer extends Choice {
  readonly namedBy: "lesson" | "variant";
}

export function offersOf(lesson: string): Offer[] {
  const { variants } = lessonOf(lesson);
  return variants.map(({ name }) => ({
    lesson,
    variant: name,
    namedBy: variants.length > 1 ? "variant" : "lesson",
  }));
}

export function useOfferName({ lesson, variant, namedBy }: Offer): string | undefined {
  const texts = useTexts(lesson);
  return namedBy === "lesson" ? texts?.button : texts?.variants[variant];
}
