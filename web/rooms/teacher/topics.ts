import { lessons, variantOf } from "../../../lessons/catalog.ts";
import type { Topic } from "../../../server/wire/room-responses.ts";

/** A lesson in its default variant. */
export const topicOf = (lesson: string): Topic => ({ lesson, variant: variantOf(lesson).name });

export const FIRST_TOPIC = topicOf(lessons[0]?.id ?? "");
