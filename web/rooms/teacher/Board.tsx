import { Boundary } from "../../app/Boundary.tsx";
import { ChallengeBoard } from "./ChallengeBoard.tsx";
import type { TeacherProps } from "./controls.ts";
import { FollowBoard } from "./FollowBoard.tsx";
import { Lobby } from "./Lobby.tsx";
import { PollBoard } from "./PollBoard.tsx";
import { RoundBoard } from "./RoundBoard.tsx";

/** The current activity as the teacher sees it. The desk and the presenter view draw the same one. */
export function Board(props: TeacherProps) {
  const { current } = props.room;
  return (
    <Boundary resetKey={current.kind}>
      {current.kind === "lobby" && <Lobby {...props} />}
      {current.kind === "poll" && <PollBoard {...props} current={current} />}
      {current.kind === "round" && <RoundBoard key={current.activity} {...props} current={current} />}
      {current.kind === "challenge" && <ChallengeBoard {...props} current={current} />}
      {current.kind === "follow" && (
        <FollowBoard key={current.lesson + current.variant} {...props} current={current} />
      )}
    </Boundary>
  );
}
