import { type Ref, useEffect } from "react";
import { useMessages } from "../i18n/messages.ts";
import { useStore } from "../storage/store.ts";
import { Icon } from "../styles/Icon.tsx";
import { STAGES, type Stage } from "../workbench/selection.ts";
import { messages } from "./messages.ts";
import { hasReached, MILESTONES, progress, STAGE_OF, see } from "./progress.ts";

const milestoneAt = (stage: Stage) => MILESTONES.find((milestone) => STAGE_OF[milestone] === stage);

interface Props {
  readonly ref: Ref<HTMLElement>;
  readonly lesson: string;
  readonly current: Stage | undefined;
  readonly onGo: (stage: Stage) => void;
}

export function Stages({ ref, lesson, current, onGo }: Props) {
  const t = useMessages(messages);
  const saved = useStore(progress);
  useEffect(() => {
    if (current && !milestoneAt(current)) see(lesson, current);
  }, [lesson, current]);
  return (
    <nav ref={ref} className="stages" aria-label={t("stages")}>
      {STAGES.map((stage, index) => {
        const milestone = milestoneAt(stage);
        // A stage with nothing to achieve is done once it has been seen and left.
        const done = milestone
          ? hasReached(saved, lesson, milestone)
          : stage !== current && saved.seen[lesson]?.includes(stage);
        return (
          <button
            key={stage}
            type="button"
            aria-current={stage === current && "step"}
            onClick={() => onGo(stage)}
          >
            <span className={`stage-number ${done ? "good" : ""}`} aria-hidden="true">
              {done ? <Icon name="check" /> : index + 1}
            </span>
            {t(stage)}
            {done && <span className="visually-hidden">{t("done")}</span>}
          </button>
        );
      })}
    </nav>
  );
}
