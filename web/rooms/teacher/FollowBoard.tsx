import { useEffect, useState } from "react";
import { lessonOf } from "../../../lessons/catalog.ts";
import { MAX_ROOM_MOVES } from "../../../server/wire/room-limits.ts";
import type { Slide } from "../../../server/wire/room-requests.ts";
import type { FollowActivity } from "../../../server/wire/room-responses.ts";
import { useMessages } from "../../i18n/messages.ts";
import { Icon } from "../../styles/Icon.tsx";
import { useScenarioFile } from "../../workbench/lesson-files.ts";
import { useExhibit } from "../activity/exhibit.ts";
import { SlideView, Steering } from "../activity/lazy.ts";
import { Summary } from "../activity/Summary.tsx";
import { messages } from "../messages.ts";
import type { TeacherProps } from "./controls.ts";
import { Led } from "./Led.tsx";
import { ThreadCount } from "./ThreadCount.tsx";

export function FollowBoard({ current, controls }: TeacherProps & { readonly current: FollowActivity }) {
  const t = useMessages(messages);
  const topic = { lesson: current.lesson, variant: current.variant };
  const usual = useScenarioFile(topic.lesson, topic.variant)?.scenario.threads ?? 2;
  const [threads = usual, setThreads] = useState<number>();
  const { faults } = lessonOf(topic.lesson);
  const { slide } = current;
  const slides: Slide[] = [{ kind: "search", faults }, { kind: "why" }, { kind: "fix" }];
  const raced = useExhibit(controls.view)?.mode === "race" ? controls.view.exhibit?.id : undefined;
  /** This window steers until the room is shown something else, from here or from another window. */
  const [wheel, setWheel] = useState(false);
  const [steps, setSteps] = useState<string>();
  const other = slide?.kind ?? raced;
  useEffect(() => void (other && setWheel(false)), [other]);
  const steering = wheel && !slide;
  const show = (slide?: Slide) => controls.order({ type: "follow", ...topic, slide });

  function race() {
    setWheel(false);
    void controls.order({ type: "race", ...topic, threads });
  }

  async function steer() {
    if (slide) await show();
    setWheel(true);
  }

  return (
    <>
      <div className="row spread follow-bar">
        <Summary current={current} />
        <div className="row">
          {!steering && !slide && (
            <div className="desk-only">
              <ThreadCount value={threads} onChange={setThreads} />
            </div>
          )}
          <button type="button" className="button" disabled={!controls.ready} onClick={race}>
            <Icon name="play" />
            {t("follow.race")}
          </button>
          <button
            type="button"
            className="button"
            aria-pressed={steering}
            onClick={steering ? () => setWheel(false) : steer}
          >
            {t("follow.steer")}
          </button>
          {slides.map((each) => (
            <button
              key={each.kind}
              type="button"
              className="button"
              aria-pressed={each.kind === slide?.kind}
              disabled={!controls.view.online}
              onClick={() => show(each.kind === slide?.kind ? undefined : each)}
            >
              {t(`follow.${each.kind}`)}
            </button>
          ))}
        </div>
      </div>
      {slide ? (
        <SlideView
          topic={topic}
          slide={slide}
          onFaults={(faults) => show({ kind: "search", faults })}
          onOpen={(steps) => {
            setSteps(steps);
            void steer();
          }}
        />
      ) : steering ? (
        <Steering
          topic={topic}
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
