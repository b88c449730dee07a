import { useId, useRef } from "react";
import { Link } from "wouter";
import { Boundary, Loading } from "../app/Boundary.tsx";
import { useMessages } from "../i18n/messages.ts";
import { RacePanel } from "../race/RacePanel.tsx";
import { useRace } from "../race/use-race.ts";
import { Icon } from "../styles/Icon.tsx";
import { Launchers } from "./Launchers.tsx";
import { scenarioFiles, useScenarioFile } from "./lesson-files.ts";
import { ModelPanel } from "./ModelPanel.tsx";
import { ModeTabs } from "./ModeTabs.tsx";
import { messages } from "./messages.ts";
import type { WorkbenchProps } from "./props.ts";
import { Settings } from "./Settings.tsx";
import type { Selection } from "./selection.ts";
import { subjectOf } from "./subject.ts";
import "./workbench.css";

/** One scenario with its settings, in Race, Step or Explore. Its owner keeps the selection. */
export function Workbench(props: WorkbenchProps) {
  const { selection, onChange, offers, heading, refused = [] } = props;
  const { lesson, variant, mode } = selection;
  const t = useMessages(messages);
  const panelId = useId();
  const toolbar = useRef<HTMLDivElement>(null);
  const race = useRace(selection, offers, props.onRaced);
  const file = useScenarioFile(lesson, variant);
  const subject = file && subjectOf(selection, file.scenario);

  function launch(patch: Partial<Selection>) {
    const invalid = toolbar.current?.querySelector<HTMLElement>("[aria-invalid=true]");
    if (invalid) return invalid.focus();
    onChange(patch);
    if (mode === "race") race.again();
  }

  const compared = mode === "race" && selection.show === "compare" ? offers : [];
  const comparedParams = compared.map((offer) => {
    const scenario = scenarioFiles.peek(offer.lesson, offer.variant)?.scenario;
    return scenario && subjectOf({ ...selection, ...offer }, scenario).params;
  });
  const jitter = mode === "race" && { jitter: selection.jitter ?? 0 };

  return (
    <div className="workbench">
      <div className="workbench-head">
        {heading}
        <div className="row">
          {mode === "race" && race.job.status === "running" && (
            <button type="button" className="button danger held-back" onClick={race.cancel}>
              <Icon name="stop" />
              {t("cancel")}
            </button>
          )}
          <Link className="button quiet" href={`/playground?${new URLSearchParams({ lesson, variant })}`}>
            <Icon name="edit" />
            {t("edit")}
          </Link>
          <ModeTabs mode={mode} panelId={panelId} onChange={(mode) => onChange({ mode })} />
        </div>
      </div>
      <div className="toolbar" ref={toolbar}>
        <Launchers offers={offers} selection={selection} onLaunch={launch} />
        {subject && (
          <Settings
            selection={selection}
            values={Object.assign({ threads: subject.threads }, jitter, ...comparedParams, subject.params)}
            onChange={onChange}
          />
        )}
      </div>
      {refused.length > 0 && (
        <p className="notice warn" role="alert">
          {t("refused", { parts: refused.join(", ") })}
        </p>
      )}
      <div id={panelId} className="stack" role="tabpanel" aria-label={t(mode)}>
        <Boundary resetKey={JSON.stringify(selection)}>
          {!file || !subject ? (
            <Loading />
          ) : mode === "race" ? (
            <RacePanel {...props} race={race} subject={subject} code={file.code} onLaunch={launch} />
          ) : (
            <ModelPanel {...props} code={file.code} subject={subject} />
          )}
        </Boundary>
      </div>
    </div>
  );
}
