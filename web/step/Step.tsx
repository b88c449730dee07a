import { type ReactNode, useState } from "react";
import { type FaultBudget, withinBudget } from "../../engine/schedule/faults.ts";
import type { Schedule } from "../../engine/schedule/move.ts";
import type { Trace } from "../../engine/trace/trace.ts";
import { useShortcuts } from "../app/shortcuts.ts";
import { useLanguage, useMessages } from "../i18n/messages.ts";
import { CopyLink } from "../share/CopyLink.tsx";
import { Replay } from "../share/Replay.tsx";
import { encodeSteps } from "../share/steps.ts";
import { useJob } from "../socket/job.ts";
import { Icon } from "../styles/Icon.tsx";
import { TraceFrame } from "../trace/TraceFrame.tsx";
import { TraceView } from "../trace/TraceView.tsx";
import { EngineFailure } from "../worker/EngineFailure.tsx";
import { Board } from "./Board.tsx";
import { budgetInWords } from "./budget-words.ts";
import { messages } from "./messages.ts";
import { StepStatus } from "./StepStatus.tsx";
import { type Showing, showMe } from "./show-me.ts";
import type { Snapshot } from "./snapshot.ts";
import { type Change, finish, lookAt, play, redo, restart, undo } from "./stepping.ts";
import { type SteppingProps, useStepping } from "./use-stepping.ts";
import "./step.css";

interface Props extends SteppingProps {
  /** The scenario's text. */
  readonly code?: string | undefined;
  readonly side?: ReactNode;
  /** The faults on offer. Without it, all are. */
  readonly faults?: FaultBudget | undefined;
  /** The learner is on their own: no help, no sharing, and no more faults than `faults`. */
  readonly challenge?: boolean | undefined;
  /** A move of the learner's own has just broken a judged property, within `faults`. */
  readonly onBroken?: ((trace: Trace) => void) | undefined;
}

export default function Step(props: Props) {
  return <Game key={JSON.stringify(props.source)} {...props} />;
}

function Game(props: Props) {
  const { source, code, side, faults, challenge, onBroken } = props;
  const t = useMessages(messages);
  const language = useLanguage();
  const { state, error, change, reload } = useStepping(props);
  const help = useJob<Showing>();
  const [anyFault, setAnyFault] = useState(false);
  const budget = anyFault ? undefined : faults;

  /** Whatever the learner does ends a demonstration. */
  const act = (next: Change) => {
    if (help.job.value || help.job.error) help.start(async () => {});
    return change(next);
  };
  const onPlay = (choose: (view: Snapshot) => Schedule | undefined) =>
    act(async (before, source) => {
      const after = await play(choose)(before, source);
      const broke = before.view.trace.verdict !== "broken" && after.view.trace.verdict === "broken";
      if (broke && (!faults || withinBudget(after.view.faults, faults))) onBroken?.(after.view.trace);
      return after;
    });
  useShortcuts({ z: () => act(undo), y: () => act(redo) });

  const failure = error !== undefined && <EngineFailure error={error} onRetry={reload} />;
  if (!state) {
    return (
      <TraceFrame side={side} source={code}>
        {failure || <p className="muted">{t("loading")}</p>}
      </TraceFrame>
    );
  }

  const { tip, head, view, cursor } = state;
  const helping = help.job.status === "running" && help.job.value;
  const tool = (
    name: "undo" | "redo" | "restart" | "finish",
    next: Change,
    enabled: boolean,
    icon?: ReactNode,
  ) => (
    <button type="button" className="button" disabled={!enabled} onClick={() => act(next)}>
      {icon} {t(name)}
    </button>
  );
  const lead = (
    <section className="step-board stack" aria-label={t("board")} data-moves={view.schedule.length}>
      <div className="row spread small">
        <p>
          <strong>{t("invitation")}</strong>{" "}
          {budget &&
            Object.values(budget).some(Boolean) &&
            t("allowed", { faults: budgetInWords(budget, language) })}
        </p>
        {faults && !challenge && (
          <label className="field inline">
            <input
              type="checkbox"
              checked={anyFault}
              onChange={({ target }) => {
                setAnyFault(target.checked);
                target.blur();
              }}
            />
            {t("anyFault")}
          </label>
        )}
      </div>
      <Board view={view} budget={budget} onPlay={onPlay} />
      <div className="step-tools row">
        {tool("undo", undo, view.schedule.length > 0, <Icon name="undo" />)}
        {tool("redo", redo, view.schedule.length < tip.schedule.length, <Icon name="redo" />)}
        {tool("restart", restart, view.schedule.length > 0)}
        {!challenge && tool("finish", finish, view.moves.length > 0)}
        {!challenge && (
          <button
            type="button"
            className="button"
            onClick={() => help.start(helping ? async () => {} : showMe(source, budget, change))}
          >
            <Icon name={helping ? "stop" : "bolt"} /> {t(helping ? "cancel" : "showMe")}
          </button>
        )}
        <span className="step-share" />
        {!challenge && source.kind === "lesson" && (
          <Replay key={encodeSteps(head.schedule)} lesson={source} schedule={head.schedule} />
        )}
        {!challenge && <CopyLink />}
      </div>
      {failure}
      {help.job.status === "failed" && <EngineFailure error={help.job.error} />}
      <StepStatus state={state} budget={budget} showing={help.job.error ? undefined : help.job.value} />
    </section>
  );
  return (
    <TraceView
      trace={head.trace}
      source={code}
      side={side}
      lead={lead}
      cursor={cursor ?? head.trace.events.length}
      onCursor={(events) => events !== (cursor ?? head.trace.events.length) && act(lookAt(events))}
      lines={view.threads.flatMap(({ thread, next }) =>
        next[0]?.place ? { thread, place: next[0].place } : [],
      )}
    />
  );
}
