/** Where a round's threads stand, and which lessons can be played as a round at all. */

import type { Position } from "../../engine/playback/position.ts";
import type { Move } from "../../engine/schedule/move.ts";
import type { CommandEvent } from "../../engine/trace/event.ts";
import { lessons } from "../../lessons/catalog.ts";
import { positionAfter } from "../../live/replay/re-execute.ts";
import type { Topic } from "../wire/room-responses.ts";
import type { Row } from "./stored-format.ts";

/** A tap runs inside the commit's script, where Redis allows none of these. */
const UNSCRIPTABLE = /^(WATCH|MULTI|EXEC|P?SUBSCRIBE)$/i;

export const tapOf = (thread: number): Move => ({ kind: "run", thread, connection: 0 });

export const commandsOf = ({ trace }: Position): CommandEvent[] =>
  trace.events.filter((event) => event.kind === "command");

/** A thread that has just failed to get the lock waits until the lock changes, which keeps a round finite. */
export function progressOf(position: Position): Row<"play">["threads"] {
  const commands = commandsOf(position);
  return position.threads.map(({ thread, state, next }) => {
    const own = commands.filter((event) => event.thread === thread);
    const last = own.at(-1);
    const waits =
      last?.failedAttempt &&
      !commands.some(
        ({ seq, writes }) => seq > last.seq && writes.some(({ key }) => last.reads.includes(key)),
      );
    return {
      sent: own.length,
      next: waits ? undefined : next[0]?.command,
      last: last && { command: last.command, reply: last.reply },
      ended: state === "ended",
    };
  });
}

/** Whether two threads that take turns reach their end by taps alone, with no timer and no other node. */
async function endsByTaps(topic: Topic, schedule: readonly Move[] = []): Promise<boolean> {
  const position = await positionAfter({ ...topic, threads: 2, schedule });
  const { ending, subject } = position.trace;
  if (ending) return true;
  const ready = progressOf(position).flatMap(({ next }, thread) =>
    next ? { thread, name: next[0] ?? "" } : [],
  );
  const turn = ready[schedule.length % ready.length];
  if (!turn || subject.nodes > 0 || UNSCRIPTABLE.test(turn.name)) return false;
  return endsByTaps(topic, [...schedule, tapOf(turn.thread)]);
}

async function findDealable(): Promise<Topic[]> {
  // A round has no faults, so it cannot show what a lesson injects one for.
  const topics = lessons.flatMap(({ id, variants }) =>
    variants.filter(({ raceFault }) => !raceFault).map(({ name }) => ({ lesson: id, variant: name })),
  );
  const dealable: Topic[] = [];
  for (const topic of topics) if (await endsByTaps(topic)) dealable.push(topic);
  return dealable;
}

let found: Promise<Topic[]> | undefined;

export function dealableTopics(): Promise<readonly Topic[]> {
  found ??= findDealable();
  return found;
}
