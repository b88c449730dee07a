import type { ReactNode } from "react";
import { lessonOf } from "../../../lessons/catalog.ts";
import type { Activity } from "../../../server/wire/room-responses.ts";
import { useLanguage, useMessages } from "../../i18n/messages.ts";
import { useTexts } from "../../workbench/lesson-files.ts";
import { messages } from "../messages.ts";

interface Props {
  readonly current: Exclude<Activity, { kind: "lobby" }>;
  readonly children: ReactNode;
}

/** The names of the activity and its lesson, above the question that the room is asked. */
export function Heading({ current, children }: Props) {
  const { kind, lesson, variant } = current;
  const t = useMessages(messages);
  const { title, variants } = lessonOf(lesson);
  const texts = useTexts(lesson);
  // The variant is not named above the fix's verdict, where the broken one would seem to be the one that
  // holds.
  const named = variants.length > 1 && !(current.kind === "follow" && current.slide?.kind === "fix");
  const names = [t(`activity.${kind}`), title[useLanguage()], named && texts?.variants[variant]];
  return (
    <div className="stack tight">
      <p className="eyebrow">{names.filter(Boolean).join(" · ")}</p>
      <h2 className="activity-title">{children}</h2>
    </div>
  );
}
