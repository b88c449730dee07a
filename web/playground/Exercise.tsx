import { useEffect, useEffectEvent } from "react";
import type { SearchReport } from "../../engine/search/report.ts";
import type { Lesson } from "../../lessons/lesson.ts";
import { Prose } from "../course/Prose.tsx";
import { Counterexamples } from "../explore/Counterexamples.tsx";
import { SearchVerdict } from "../explore/SearchVerdict.tsx";
import { useLanguage, useMessages } from "../i18n/messages.ts";
import { outcomeText } from "../race/tally.ts";
import { useJob } from "../socket/job.ts";
import { budgetInWords, listInWords } from "../step/budget-words.ts";
import { Icon } from "../styles/Icon.tsx";
import { useTexts } from "../workbench/lesson-files.ts";
import { EngineFailure } from "../worker/EngineFailure.tsx";
import { search } from "../worker/engine.ts";
import { EXERCISE_THREADS, grade, type Marking } from "./marking.ts";
import { messages } from "./messages.ts";

interface Props {
  readonly code: string;
  readonly lesson: Lesson;
  readonly onOpen: (steps: string) => void;
  readonly onReport: (report: SearchReport) => void;
}

export function Task({ lesson }: Pick<Props, "lesson">) {
  const t = useMessages(messages);
  const language = useLanguage();
  const texts = useTexts(lesson.id);
  return (
    <section className="task card stack tight">
      <h2>{t("exerciseOf", { title: lesson.title[language] })}</h2>
      <p className="small">
        {t("task", { threads: EXERCISE_THREADS, faults: budgetInWords(lesson.fix.faults, language) })}
      </p>
      {texts && (
        <details className="small">
          <summary>{t("hint")}</summary>
          <Prose text={texts.fix} />
        </details>
      )}
    </section>
  );
}

/** Marks the code against its lesson, whenever it changes. */
export function Exercise({ code, lesson, onOpen, onReport }: Props) {
  const t = useMessages(messages);
  const language = useLanguage();
  const { job, start } = useJob<Marking>();
  const onCode = useEffectEvent((text: string) =>
    start(async (show, signal) => {
      const marking = await grade(text, lesson, (source, faults) => search(source, { faults, signal }));
      if (signal.aborted) return;
      show(marking);
      onReport(presentation(marking));
    }),
  );
  useEffect(() => onCode(code), [code]);

  const marking = job.value;
  const report = marking && presentation(marking);
  const inWords = (values: readonly unknown[]) => listInWords(values.slice(0, 5).map(outcomeText), language);
  return (
    <div className="explore stack">
      <section className="card stack">
        {job.status === "failed" && <EngineFailure error={job.error} />}
        <div role="status" className="stack">
          {job.status === "running" && <p className="muted">{t("marking")}</p>}
          {marking && report && (
            <>
              <p
                className={`notice ${marking.passed ? "good" : "bad"}`}
                data-testid="grade"
                data-passed={marking.passed}
              >
                <Icon name={marking.passed ? "check" : "cross"} />{" "}
                <strong>{t(marking.passed ? "passed" : "notYet")}</strong>{" "}
                {report.verdict === "holds" &&
                  !marking.passed &&
                  t("stray", {
                    got: inWords(marking.strayOutcomes),
                    wanted: inWords(marking.expectedOutcomes),
                  })}
              </p>
              {(marking.passed || report.verdict !== "holds") && <SearchVerdict report={report} />}
            </>
          )}
        </div>
      </section>
      {report && report.verdict === "broken" && <Counterexamples report={report} onOpen={onOpen} />}
    </div>
  );
}

/** The first search that did not hold, or else the widest. */
function presentation({ searches }: Marking): SearchReport {
  return searches.reduce((shown, report) => (shown.verdict === "holds" ? report : shown));
}
