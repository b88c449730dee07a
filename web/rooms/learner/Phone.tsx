import { lazy, useEffect, useState } from "react";
import type { Activity, RoomParts, Topic } from "../../../server/wire/room-responses.ts";
import { Boundary } from "../../app/Boundary.tsx";
import { useMessages } from "../../i18n/messages.ts";
import { useStore } from "../../storage/store.ts";
import { Icon } from "../../styles/Icon.tsx";
import { messages } from "../messages.ts";
import { Problem } from "../Problem.tsx";
import type { RoomConnection } from "../room-connection.ts";
import { Summary } from "../stage/Summary.tsx";
import { Following } from "./Following.tsx";
import { FollowingSlide } from "./FollowingSlide.tsx";
import { MyThread } from "./MyThread.tsx";
import { type Outbox, useOutbox } from "./outbox.ts";
import { Vote } from "./Vote.tsx";

const Challenge = lazy(() => import("./Challenge.tsx"));
const LessonWorkbench = lazy(() => import("../../workbench/LessonWorkbench.tsx"));

interface Props<Shown = Activity> {
  readonly code: string;
  readonly link: RoomConnection;
  readonly you: RoomParts["you"];
  readonly stage: Shown;
}

export type PhoneProps<Shown> = Props<Shown> & { readonly outbox: Outbox };

/** A learner's screen. It shows what the teacher shows, unless they have wandered off. */
export function Phone(props: Props) {
  const { code, link, you, stage } = props;
  const t = useMessages(messages);
  const { online } = useStore(link.view);
  const outbox = useOutbox(code, link);
  const [wandered, setWandered] = useState<Topic>();
  const dealt =
    stage.kind === "round" && stage.seats.some((seat) => seat.learner?.id === you.id && !seat.ended);
  const asked = dealt || stage.kind === "challenge" || (stage.kind === "poll" && !stage.result);
  const wanted = asked && stage.kind;
  // What the class is asked next is at the top, wherever the last screen was left.
  const screen = !wandered && ("activity" in stage ? stage.activity : JSON.stringify(stage));
  useEffect(() => void (screen && scrollTo(0, 0)), [screen]);

  return (
    <div className="page stack phone" data-stage={stage.kind} data-online={online}>
      <div className="row spread">
        <h1 className="phone-title">
          <bdi>{you.name}</bdi> <span className="muted">{t("room", { code })}</span>
        </h1>
        {!wandered && !wanted && stage.kind !== "lobby" && (
          <button
            type="button"
            className="button"
            onClick={() => setWandered({ lesson: stage.lesson, variant: stage.variant })}
          >
            {t("learner.wander")}
          </button>
        )}
      </div>
      {!online && <Problem answer="offline" />}
      {wandered && (
        <div className={`notice row spread wander-bar ${wanted ? "warn" : ""}`}>
          <span role="status">{t(wanted ? `learner.wanted.${wanted}` : "learner.wandering")}</span>
          <button type="button" className="button primary" onClick={() => setWandered(undefined)}>
            <Icon name="back" />
            {t("learner.back")}
          </button>
        </div>
      )}
      <Boundary resetKey={wandered?.lesson ?? stage.kind}>
        {wandered ? <LessonWorkbench {...wandered} /> : <OnStage {...props} outbox={outbox} />}
      </Boundary>
    </div>
  );
}

function OnStage({ stage, ...props }: PhoneProps<Activity>) {
  const t = useMessages(messages);
  switch (stage.kind) {
    case "lobby":
      return (
        <div className="card stack waiting-card">
          <h2 className="figure">{t("learner.in")}</h2>
          <p className="muted">{t("learner.inNote")}</p>
        </div>
      );
    case "follow":
      return (
        <>
          <Summary stage={stage} />
          {stage.slide ? (
            <FollowingSlide key={JSON.stringify(stage)} topic={stage} slide={stage.slide} />
          ) : (
            <Following link={props.link} topic={stage} />
          )}
        </>
      );
    case "poll":
      return <Vote key={stage.activity} {...props} stage={stage} />;
    case "round":
      return <MyThread key={stage.activity} {...props} stage={stage} />;
    case "challenge":
      return <Challenge key={stage.activity} {...props} stage={stage} />;
  }
}
