import { Boundary } from "../../app/Boundary.tsx";
import { ChallengeBoard } from "./ChallengeBoard.tsx";
import type { Controls } from "./controls.ts";
import { FollowBoard } from "./FollowBoard.tsx";
import { Lobby } from "./Lobby.tsx";
import { PollBoard } from "./PollBoard.tsx";
import type { Classroom } from "./plan.ts";
import { RoundBoard } from "./RoundBoard.tsx";

export interface TeacherProps {
  readonly code: string;
  readonly room: Classroom;
  readonly controls: Controls;
  readonly presenting?: boolean;
}

/** The stage as the teacher sees it. The desk and the presenter view draw the same one. */
export function Board(props: TeacherProps) {
  const { stage } = props.room;
  return (
    <Boundary resetKey={stage.kind}>
      {stage.kind === "lobby" && <Lobby {...props} />}
      {stage.kind === "poll" && <PollBoard {...props} stage={stage} />}
      {stage.kind === "round" && <RoundBoard key={stage.activity} {...props} stage={stage} />}
      {stage.kind === "challenge" && <ChallengeBoard {...props} stage={stage} />}
      {stage.kind === "follow" && <FollowBoard key={stage.lesson + stage.variant} {...props} stage={stage} />}
    </Boundary>
  );
}
