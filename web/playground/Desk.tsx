import { lazy, useEffect, useEffectEvent, useMemo, useState } from "react";
import { useLocation } from "wouter";
import type { SearchReport } from "../../engine/explore/report.ts";
import { Boundary } from "../app/Boundary.tsx";
import Explore from "../explore/Explore.tsx";
import { useMessages } from "../i18n/messages.ts";
import { CopyLink } from "../share/CopyLink.tsx";
import { download } from "../trace/download.ts";
import { parseFaults, spellFaults } from "../workbench/address.ts";
import { subjectOf } from "../worker/engine.ts";
import type { CodeSource } from "../worker/source.ts";
import { encodeCode } from "./code-link.ts";
import { Exercise, Task } from "./Exercise.tsx";
import { Editor } from "./editor/Editor.tsx";
import { exerciseSource } from "./marking.ts";
import { messages } from "./messages.ts";
import { type Problem, problemOf, problemsIn } from "./problems.ts";
import { StartPicker } from "./StartPicker.tsx";
import { FILE_NAME } from "./sandbox/module.ts";
import type { Start } from "./start.ts";
import { type Entry, useDraft } from "./use-draft.ts";

const Step = lazy(() => import("../step/Step.tsx"));

const THREAD_COUNTS = [1, 2, 3, 4, 5, 6, 8, 10];

interface Props {
  readonly start: Start;
  readonly original: string;
  readonly query: URLSearchParams;
}

/** The editor beside the search of its code, or Step on that code. The address holds everything shown. */
export function Desk({ start, original, query }: Props) {
  const t = useMessages(messages);
  const [, navigate] = useLocation();
  const draft = useDraft(start.key, original);
  const { settled: code, borrowed } = draft;
  const [problems, setProblems] = useState<readonly Problem[]>([]);

  const stepping = query.get("mode") === "step";
  const lesson = start.kind === "blank" ? undefined : start.lesson;
  const asked = query.has("threads") ? Number(query.get("threads")) : lesson?.stepThreads;
  const threads = THREAD_COUNTS.find((count) => count === asked);
  const faults = parseFaults(query.get("faults") ?? "") ?? lesson?.faults;
  const exercise = start.kind === "exercise" ? start.lesson : undefined;
  const source = useMemo(
    (): CodeSource => (exercise ? exerciseSource(code, exercise.id, true) : { kind: "code", code, threads }),
    [code, threads, exercise],
  );

  function go(patch: Record<string, string | undefined>, replace = false) {
    const next = new URLSearchParams(location.search);
    for (const [name, value] of Object.entries(patch))
      value === undefined ? next.delete(name) : next.set(name, value);
    const fragment = code === original ? "" : `#code=${encodeCode(code)}`;
    navigate(`/playground?${next}${fragment}`, { replace, state: { borrowed } satisfies Entry });
  }
  const [opened] = useState(code);
  const onCode = useEffectEvent((text: string, _borrowed: boolean) => {
    if (!draft.linkError) go(text === opened ? {} : { steps: undefined }, true);
  });
  useEffect(() => onCode(code, borrowed), [code, borrowed]);

  useEffect(() => {
    let current = true;
    setProblems([]);
    subjectOf(source).catch((error: unknown) => current && setProblems(problemOf(error)));
    return () => {
      current = false;
    };
  }, [source]);

  const results = {
    onOpen: (steps: string) => go({ mode: "step", steps }),
    onReport: (report: SearchReport) => setProblems(problemsIn(code, report)),
  };
  return (
    <div className="page playground stack">
      <div className="row spread">
        <div className="row">
          <h1>{t("title")}</h1>
          <StartPicker start={start} />
          {!exercise && (
            <label className="field inline">
              {t("threads")}
              <select
                className="input"
                value={threads ?? "code"}
                onChange={({ target }) => go({ threads: target.value, steps: undefined })}
              >
                <option value="code">{t("asInCode")}</option>
                {THREAD_COUNTS.map((count) => (
                  <option key={count}>{count}</option>
                ))}
              </select>
            </label>
          )}
        </div>
        <div className="row">
          {!stepping && (
            <>
              <button
                type="button"
                className="button quiet"
                disabled={draft.code === original}
                onClick={() => draft.edit(original)}
              >
                {t("reset")}
              </button>
              <button
                type="button"
                className="button"
                onClick={() => download(FILE_NAME, new Blob([draft.code]))}
              >
                {t("download")}
              </button>
              <CopyLink />
            </>
          )}
          <button
            type="button"
            className="button primary"
            onClick={() => go({ mode: stepping ? undefined : "step" })}
          >
            {t(stepping ? "backToEditor" : "step")}
          </button>
        </div>
      </div>
      {draft.linkError && (
        <p className="notice bad" role="alert">
          {t(draft.linkError.fault)}
        </p>
      )}
      {borrowed && (
        <div className="notice warn row spread">
          <p>{t("borrowed")}</p>
          <div className="row">
            <button type="button" className="button" onClick={draft.backToOwn}>
              {t("backToOwn")}
            </button>
            <button type="button" className="button" onClick={draft.keepBorrowed}>
              {t("keepBorrowed")}
            </button>
          </div>
        </div>
      )}
      <div className="desk" hidden={stepping}>
        {exercise && <Task lesson={exercise} />}
        <div className="writing stack tight">
          <Editor code={draft.code} label={t("editor")} problems={problems} onChange={draft.edit} />
          <p className="small muted">{t("whereItRuns", { file: FILE_NAME })}</p>
        </div>
        {!stepping &&
          (exercise ? (
            <Exercise code={code} lesson={exercise} {...results} />
          ) : (
            <Explore
              source={source}
              faults={faults}
              onFaults={(chosen) => go({ faults: spellFaults(chosen) })}
              {...results}
            />
          ))}
      </div>
      {stepping && (
        <Boundary resetKey={code}>
          <Step
            source={source}
            code={code}
            steps={query.get("steps") ?? undefined}
            onSteps={(steps) => go({ steps }, true)}
          />
        </Boundary>
      )}
    </div>
  );
}
