import { type Ref, useState } from "react";
import { useMessages } from "../i18n/messages.ts";
import { useStore } from "../storage/store.ts";
import { Icon } from "../styles/Icon.tsx";
import { STAGES, type Stage } from "../workbench/selection.ts";
import { messages } from "./messages.ts";
import { hasReached, type Milestone, progress } from "./progress.ts";

const MILESTONE_OF: Partial<Record<Stage, Milestone>> = {
  predict: "predicted",
  break: "broke",
  search: "searched",
};

interface Props {
  readonly ref: Ref<HTMLElement>;
  readonly lesson: string;
  readonly current: Stage | undefined;
  readonly onGo: (stage: Stage) => void;
}

export function Stages({ ref, lesson, current, onGo }: Props) {
  const t = useMessages(messages);
  const saved = useStore(progress);
  // A stage with nothing to achieve is done once it has been seen and left.
  const [seen, setSeen] = useState<readonly Stage[]>([]);
  if (current && !seen.includes(current)) setSeen([...seen, current]);
  return (
    <nav ref={ref} className="stages" aria-label={t("stages")}>
      {STAGES.map((stage, index) => {
        const milestone = MILESTONE_OF[stage];
        const done = milestone
          ? hasReached(saved, lesson, milestone)
          : stage !== current && seen.includes(stage);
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
