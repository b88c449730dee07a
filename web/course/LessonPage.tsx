import { useRef, useState } from "react";
import { Link, useParams } from "wouter";
import type { SearchReport } from "../../engine/search/report.ts";
import type { Trace } from "../../engine/trace/trace.ts";
import { findLesson, lessons } from "../../lessons/catalog.ts";
import type { Lesson } from "../../lessons/lesson.ts";
import type { Finding } from "../../lessons/prediction.ts";
import { NotFound } from "../app/NotFound.tsx";
import { useTitle } from "../app/title.ts";
import { useLanguage, useMessages } from "../i18n/messages.ts";
import { useTexts } from "../workbench/lesson-files.ts";
import { type ChangeSelection, type Choice, isSameChoice, type Stage } from "../workbench/selection.ts";
import { useAddress } from "../workbench/use-address.ts";
import { Workbench } from "../workbench/Workbench.tsx";
import { challengeOf, covers, enter, faultsAt, fixOf, offersAt } from "./flow.ts";
import { Guide } from "./Guide.tsx";
import { messages } from "./messages.ts";
import { Prose } from "./Prose.tsx";
import { reach } from "./progress.ts";
import { Stages } from "./Stages.tsx";
import "./lesson.css";
import "./guided.css";

export default function LessonPage() {
  const lesson = findLesson(useParams().id ?? "");
  return lesson ? <Taught key={lesson.id} lesson={lesson} /> : <NotFound />;
}

const isOf = ({ subject: { origin } }: Trace, choice: Choice) =>
  origin.kind === "lesson" && isSameChoice(origin, choice);

function Taught({ lesson }: { readonly lesson: Lesson }) {
  const t = useMessages(messages);
  const title = lesson.title[useLanguage()];
  const texts = useTexts(lesson.id);
  const address = useAddress(lesson.id);
  const [guess, setGuess] = useState<Finding>();
  const [raced, setRaced] = useState<Trace>();
  const [searched, setSearched] = useState<{ shown: string; report: SearchReport }>();
  const stages = useRef<HTMLElement>(null);
  useTitle(title);

  // A bare address starts the lesson. One that asks for something shows just that, with the guide folded away.
  const start = location.search === "" ? enter(lesson, "predict", address.selection) : {};
  const selection = { ...address.selection, ...start };
  const change: ChangeSelection = (patch, options) => address.change({ ...start, ...patch }, options);
  const shown = JSON.stringify(selection);

  function go(stage: Stage) {
    if (stage === "predict") setRaced(undefined);
    change(enter(lesson, stage, selection));
  }

  /** The guide's button may be a long way down, and the next stage is read from its top. */
  function goOn(stage: Stage) {
    go(stage);
    stages.current?.scrollIntoView();
  }

  function onGuess(choice: Finding) {
    setGuess(choice);
    reach(lesson.id, "predicted");
    goOn("race");
  }

  function onSearched(report: SearchReport) {
    if (!isSameChoice(selection, fixOf(lesson)) || !covers(report.bounds.faults, lesson.fix.faults)) return;
    setSearched({ shown, report });
    if (report.verdict === "holds") reach(lesson.id, "searched");
  }

  return (
    <div className="page stack">
      <div className="lesson-head">
        <h1>
          <Link href="/lessons" className="eyebrow">
            {t("lessonNumber", { number: lessons.indexOf(lesson) + 1, total: lessons.length })}
          </Link>{" "}
          {title}
        </h1>
        <Stages ref={stages} lesson={lesson.id} current={selection.stage} onGo={go} />
      </div>
      {texts && selection.stage && (
        <Guide
          {...{ lesson, texts, guess, raced, onGuess }}
          searched={searched?.shown === shown ? searched.report : undefined}
          stage={selection.stage}
          onGo={goOn}
        />
      )}
      <Workbench
        selection={selection}
        onChange={change}
        refused={address.refused}
        offers={offersAt(lesson, selection)}
        faults={faultsAt(lesson, selection)}
        heading={!selection.stage && <Summary lesson={selection.lesson} />}
        onRaced={(trace) => isOf(trace, challengeOf(lesson)) && setRaced(trace)}
        onBroken={(trace) =>
          selection.stage === "break" && isOf(trace, challengeOf(lesson)) && reach(lesson.id, "broke")
        }
        onSearched={onSearched}
      />
      {texts?.notes.map((note) => (
        <p key={note} className="notice prose">
          <Prose text={note} />
        </p>
      ))}
    </div>
  );
}

function Summary({ lesson }: { readonly lesson: string }) {
  return (
    <p className="muted prose">
      <Prose text={useTexts(lesson)?.summary ?? ""} />
    </p>
  );
}
