import type { Lesson } from "../../lessons/lesson.ts";
import { Prose } from "../course/Prose.tsx";
import { useLanguage, useMessages } from "../i18n/messages.ts";
import { useTexts } from "../workbench/lesson-files.ts";
import { messages } from "./messages.ts";

export function Task({ lesson }: { readonly lesson: Lesson }) {
  const t = useMessages(messages);
  const title = lesson.title[useLanguage()];
  const texts = useTexts(lesson.id);
  return (
    <section className="task card stack tight">
      <h2>{t("title", { title })}</h2>
      {texts && (
        <>
          <p className="small">
            <Prose text={texts.job} />
          </p>
          <p className="small muted">
            <Prose text={t("whatCounts")} />
          </p>
          <details className="small">
            <summary>{t("hint")}</summary>
            <Prose text={texts.fix} />
          </details>
        </>
      )}
    </section>
  );
}
