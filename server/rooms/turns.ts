/** Who held which thread of a round, and who sent its commands. The results are written from this. */
import type { Row } from "./stored-format.ts";

type Round = Row<"round">;
export type Turn = NonNullable<Round["turns"]>[number];

const NONE_SENT = { own: 0, byTeacher: 0 };

/** A round stored by Racelab 0.1.0 has only its seats, so its turns have no counts. */
export function turnsOf({ turns, seats }: Round): readonly Turn[] {
  return turns ?? seats.flatMap((learner, thread) => (learner ? { learner, thread } : []));
}

export function withSeat(round: Round, thread: number, learner: string): Round {
  const turns = [...turnsOf(round), { learner, thread, sent: NONE_SENT }];
  return { ...round, seats: round.seats.with(thread, learner), turns };
}

export function withTap(round: Round, thread: number, by: keyof typeof NONE_SENT): Round {
  const turns = turnsOf(round);
  const index = turns.findLastIndex((turn) => turn.thread === thread);
  const turn = turns[index];
  if (!turn?.sent) return round;
  return { ...round, turns: turns.with(index, { ...turn, sent: { ...turn.sent, [by]: turn.sent[by] + 1 } }) };
}

export function statusOf(round: Round, turn: Turn): "handed-on" | "idle" | "helped" | "played" {
  if (round.turns && round.turns.findLast(({ thread }) => thread === turn.thread) !== turn)
    return "handed-on";
  if (turn.sent?.own === 0) return "idle";
  return turn.sent?.byTeacher ? "helped" : "played";
}
