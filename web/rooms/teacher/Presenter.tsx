import { useEffect, useEffectEvent, useRef, useState } from "react";
import { Link } from "wouter";
import { useMessages } from "../../i18n/messages.ts";
import { useExhibit } from "../activity/exhibit.ts";
import { messages } from "../messages.ts";
import { Problem } from "../Problem.tsx";
import { Activities } from "./Activities.tsx";
import { Board } from "./Board.tsx";
import type { TeacherProps } from "./controls.ts";
import { Headcount } from "./Headcount.tsx";
import { useJoinOrigins } from "./join-address.ts";
import { NextButton } from "./NextButton.tsx";

/** What clickers send for "forward". */
const FORWARD = ["PageDown", "ArrowRight"];

/** For the projector. Forward steps through a trace and, from its end, goes on with the class. */
export function Presenter(props: TeacherProps) {
  const { code, room, controls } = props;
  const t = useMessages(messages);
  const trace = useExhibit(controls.view);
  const { origin } = useJoinOrigins(room.invitation);
  const [choosing, setChoosing] = useState(false);
  const next = useRef<HTMLButtonElement>(null);

  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (!FORWARD.includes(event.key) || controls.at < (trace?.events.length ?? 0)) return;
    event.preventDefault();
    if (!event.repeat) next.current?.click();
  });
  useEffect(() => {
    addEventListener("keydown", onKey, true);
    return () => removeEventListener("keydown", onKey, true);
  }, []);

  return (
    <div className="presenter" data-activity={room.current.kind} data-online={controls.view.online}>
      <div className="row spread presenter-bar">
        <div className="row">
          <h1>
            {origin && <span className="muted">{new URL(origin).host}/r/</span>}
            {code}
          </h1>
          <Headcount roster={room.roster} />
        </div>
        <div className="row">
          <button
            type="button"
            className="button quiet"
            aria-expanded={choosing}
            onClick={() => setChoosing(!choosing)}
          >
            {t("teacher.activities")}
          </button>
          <Link className="button quiet" href={`/workshop/${code}`}>
            {t("teacher.desk")}
          </Link>
          <button
            type="button"
            className="button quiet fullscreen"
            onClick={() => document.documentElement.requestFullscreen?.()}
          >
            {t("teacher.fullscreen")}
          </button>
          <NextButton {...props} ref={next} />
        </div>
      </div>
      {choosing && <Activities {...props} />}
      <Problem answer={controls.answer} />
      <Board {...props} presenting />
    </div>
  );
}
