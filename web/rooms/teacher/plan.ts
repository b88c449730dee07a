/** The class that one button, or a clicker, leads an unrehearsed teacher through. */
import { featured, lessons } from "../../../lessons/catalog.ts";
import type { TeacherRequest, WithoutId } from "../../../server/wire/room-requests.ts";
import type { RoomParts, RosterEntry, Seat } from "../../../server/wire/room-responses.ts";
import { FIRST_TOPIC, topicOf } from "./topics.ts";

export type Order = WithoutId<TeacherRequest>;
export type Classroom = Pick<RoomParts, "stage" | "roster" | "invitation" | "exhibit">;

type Planned = Extract<
  Order,
  { type: "lobby" | "follow" | "race" | "poll" | "reveal" | "deal" | "tap" | "challenge" | "project" }
>;

const USUAL_THREADS = 10;

export const canDeal = (lesson: string) => featured.some(({ id }) => id === lesson);

/** A thread for everyone here, up to ten. */
export function dealOf(lesson: string, { learners }: RoomParts["roster"]): Planned {
  const here = learners.filter(({ present }) => present).length;
  return { type: "deal", lesson, threads: Math.max(2, Math.min(USUAL_THREADS, here)) };
}

export function isUnattended({ learner }: Seat, { learners }: RoomParts["roster"]): boolean {
  return !learners.some(({ id, present }) => present && id === learner?.id);
}

/** Those who have broken it: shortest first, then earliest. */
export function solversOf({ learners }: RoomParts["roster"]): RosterEntry[] {
  const best = ({ attempt }: RosterEntry) => attempt?.best ?? 0;
  const when = ({ attempt }: RosterEntry) => attempt?.solvedAt ?? 0;
  return learners
    .filter(({ attempt }) => attempt?.best !== undefined)
    .sort((a, b) => best(a) - best(b) || when(a) - when(b));
}

/** What comes next; nothing while the room is waiting for its learners. */
export function nextOrder({ stage, roster, invitation, exhibit }: Classroom): Planned | undefined {
  if (stage.kind === "lobby") return { type: "poll", ...FIRST_TOPIC };
  const { lesson } = stage;
  const following = lessons[lessons.findIndex(({ id }) => id === lesson) + 1]?.id;
  switch (stage.kind) {
    case "follow":
      return exhibit ? { type: "challenge", lesson } : { type: "race", lesson, variant: stage.variant };
    case "poll":
      if (!stage.result) return { type: "reveal", activity: stage.activity };
      return lesson === FIRST_TOPIC.lesson ? dealOf(lesson, roster) : { type: "challenge", lesson };
    case "round": {
      if (stage.surprise) return dealOf(lesson, roster);
      if (stage.seats.every(({ ended }) => ended)) {
        return lesson === FIRST_TOPIC.lesson && following
          ? dealOf(following, roster)
          : { type: "challenge", lesson };
      }
      const thread = stage.seats.findIndex((seat) => seat.next && isUnattended(seat, roster));
      const seat = stage.seats[thread];
      return seat && { type: "tap", activity: stage.activity, thread, sent: seat.sent };
    }
    case "challenge": {
      const [winner] = solversOf(roster);
      if (stage.showing === null)
        return winner && { type: "project", activity: stage.activity, learner: winner.id };
      if (!following) return { type: "lobby" };
      return { type: invitation.predictable.includes(following) ? "poll" : "follow", ...topicOf(following) };
    }
  }
}
