import { lazy, useState } from "react";
import { lessonOf } from "../../../lessons/catalog.ts";
import { MAX_ROOM_MOVES } from "../../../server/wire/room-limits.ts";
import type { FollowStage } from "../../../server/wire/room-responses.ts";
import { useMessages } from "../../i18n/messages.ts";
import { Icon } from "../../styles/Icon.tsx";
import { useScenarioFile } from "../../workbench/lesson-files.ts";
import { messages } from "../messages.ts";
import { Summary } from "../stage/Summary.tsx";
import type { TeacherProps } from "./Board.tsx";
import { Led } from "./Led.tsx";
import { ThreadCount } from "./ThreadCount.tsx";

const Steering = lazy(async () => ({ default: (await import("../stage/Steering.tsx")).Steering }));

export function FollowBoard({ stage, controls }: TeacherProps & { readonly stage: FollowStage }) {
  const t = useMessages(messages);
  const topic = { lesson: stage.lesson, variant: stage.variant };
  const usual = useScenarioFile(topic.lesson, topic.variant)?.scenario.threads ?? 2;
  const [threads = usual, setThreads] = useState<number>();
  const [steering, setSteering] = useState(false);
  const [steps, setSteps] = useState<string>();

  function race() {
    setSteering(false);
    void controls.order({ type: "race", ...topic, threads });
  }

  return (
    <>
      <div className="row spread follow-bar">
        <Summary stage={stage} />
        <div className="row">
          {!steering && <ThreadCount value={threads} onChange={setThreads} />}
          <button type="button" className="button" disabled={!controls.ready} onClick={race}>
            <Icon name="play" />
            {t("follow.race")}
          </button>
          <button
            type="button"
            className="button"
            aria-pressed={steering}
            onClick={() => setSteering(!steering)}
          >
            {t("follow.steer")}
          </button>
        </div>
      </div>
      {steering ? (
        <Steering
          topic={topic}
          faults={lessonOf(topic.lesson).faults}
          steps={steps}
          onSteps={setSteps}
          onTrace={({ schedule = [] }) =>
            controls.steer({ type: "steer", ...topic, schedule: schedule.slice(0, MAX_ROOM_MOVES) })
          }
          onCursor={controls.moveCursor}
        />
      ) : (
        <Led controls={controls} topic={topic} />
      )}
    </>
  );
}
