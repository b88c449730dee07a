/**
 * The activity "Be a thread". The lesson's code is run on the model up to the latest move, which gives each
 * thread's next command, and a tap sends that command to Redis. Both Redis's reply and the model's are
 * stored. The round stops if they differ, so it never shows a reply that Redis did not give.
 */
import { isDeepStrictEqual } from "node:util";
import type { Position } from "../../engine/playback/position.ts";
import type { Exchange } from "../../engine/trace/event.ts";
import { variantOf } from "../../lessons/catalog.ts";
import { withPrefix } from "../../live/prefix/namespace.ts";
import { positionAfter } from "../../live/replay/re-execute.ts";
import type { Asked } from "../wire/room-requests.ts";
import type { RoundActivity } from "../wire/room-responses.ts";
import { exhibit, isCurrent, setCurrent } from "./current.ts";
import { requireSpace } from "./mirror.ts";
import { commandsOf, dealableTopics, progressOf, tapOf } from "./playable.ts";
import { over, Refused } from "./refused.ts";
import { freeLearners } from "./seating.ts";
import { newId } from "./secrets.ts";
import type { Rows } from "./state.ts";
import { type Row, roomKey } from "./stored-format.ts";
import type { Transaction } from "./transaction.ts";
import { withSeat, withTap } from "./turns.ts";

export async function deal(change: Transaction, code: string, asked: Asked<"deal">): Promise<void> {
  const topic = { lesson: asked.lesson, variant: variantOf(asked.lesson, asked.variant).name };
  if (!(await dealableTopics()).some((each) => isDeepStrictEqual(each, topic)))
    throw new Refused("invalid", "That lesson needs more than taps: a fault, a timer or a transaction.");
  requireSpace(change);
  const position = await positionAfter({ ...topic, threads: asked.threads, schedule: [] });
  const empty: Row<"round"> = { ...topic, at: Date.now(), seats: position.threads.map(() => null) };
  const round = freeLearners(change.state)
    .slice(0, empty.seats.length)
    .reduce((round, learner, thread) => withSeat(round, thread, learner), empty);
  // A round that is dealt again before its first tap was never played, so it leaves no results.
  const before = change.get("stage");
  if (before?.kind === "round" && change.get("play")?.schedule.length === 0)
    change.delete("round", before.activity);
  const activity = newId();
  change.set("round", activity, round);
  setCurrent(change, { kind: "round", activity });
  change.staleKeys = change.get("keys") ?? [];
  change.keys = [];
  send(change, code, position, position.trace.setup);
}

/** Without `learner`, the teacher taps, and may do so for any thread. */
export async function tap(change: Transaction, code: string, asked: Asked<"tap">, learner?: string) {
  const { activity, thread, sent } = asked;
  const round = currentRound(change, activity);
  const play = change.get("play");
  if (!play || surpriseOf(change)) throw over();
  if (learner && round.seats[thread] !== learner) throw new Refused("not-yours", "That is not your thread.");
  const progress = play.threads[thread];
  if (progress?.sent !== sent || !progress.next) return;

  const schedule = [...play.schedule, tapOf(thread)];
  const position = await positionAfter({ ...round, threads: round.seats.length, schedule });
  const { ending } = position.trace;
  send(change, code, position, [...commandsOf(position).slice(-1), ...(ending?.exchanges ?? [])]);
  const outcome = typeof ending?.outcome === "number" ? ending.outcome : undefined;
  change.set("round", activity, { ...withTap(round, thread, learner ? "own" : "byTeacher"), outcome });
}

export function reseat(change: Transaction, { activity, thread }: Asked<"reseat">): void {
  const round = currentRound(change, activity);
  if (thread >= round.seats.length) throw new Refused("invalid", "thread: not in this round");
  const learner = freeLearners(change.state).find((id) => !round.seats.includes(id));
  if (!learner) throw new Refused("nobody-free", "Everyone here already has a thread.");
  change.set("round", activity, withSeat(round, thread, learner));
}

export function surpriseOf(rows: Rows): RoundActivity["surprise"] {
  const replies = rows.get("replies") ?? [];
  return rows
    .get("play")
    ?.expected.map(({ command, reply }, index) => ({
      command,
      expected: reply,
      reply: replies[index] ?? null,
    }))
    .find(({ reply, expected }) => !isDeepStrictEqual(reply, expected));
}

function currentRound(change: Transaction, activity: string): Row<"round"> {
  const round = change.get("round", activity);
  if (!round || !isCurrent(change, activity)) throw over();
  return round;
}

/** Has the commit send `exchanges` to Redis, under the room's prefix, and move the round to `position`. */
function send(change: Transaction, code: string, position: Position, exchanges: readonly Exchange[]): void {
  const keys = new Set(change.keys);
  const prefix = `${roomKey(code)}:`;
  change.commands = exchanges.map(({ command }) => withPrefix(command, prefix, (key) => keys.add(key)));
  change.keys = [...keys];
  change.set("keys", "", change.keys);
  change.set("play", "", {
    schedule: position.trace.schedule ?? [],
    threads: progressOf(position),
    expected: exchanges.map(({ command, reply }) => ({ command, reply })),
  });
  exhibit(change, position.trace, "end");
}
