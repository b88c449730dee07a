import type { Command } from "../redis/reply.ts";
import type { Options } from "../schedule/options.ts";
import { hasUnread, type ThreadState } from "../schedule/state.ts";
import type { Place, ThreadResult } from "../trace/event.ts";
import { keyOfLock } from "../trace/ownership.ts";

export interface NextCommand {
  readonly connection: number;
  readonly node: number;
  /** For a transaction, EXEC. */
  readonly command: Command;
  /** The commands of a transaction. */
  readonly queued?: readonly Command[];
  readonly place: Place | undefined;
  /** Sent now, it would fail or block. */
  readonly futile: boolean;
  /** Redis has run it, and the thread has yet to read the reply. */
  readonly answered: boolean;
}

/** A thread as a person who is scheduling it needs to see it. */
export interface ThreadStatus {
  readonly thread: number;
  readonly state: "unstarted" | "running" | "paused" | "ended";
  readonly result: ThreadResult | undefined;
  /** The oldest command on each connection. */
  readonly next: readonly NextCommand[];
  /** The keys whose change it waits for. */
  readonly waitsFor: readonly string[];
  /** Milliseconds until each of its timers, soonest first; 0 or less when due. */
  readonly timers: readonly number[];
  /** Undelivered pub/sub messages. */
  readonly messages: number;
  /** The locks that it believes it holds. */
  readonly holding: readonly string[];
  /** The locks that it has said it is waiting for. */
  readonly waiting: readonly string[];
}

export function statusOf(
  thread: number,
  state: ThreadState,
  { started, futile, awaits }: Options,
): ThreadStatus {
  const over = started.status === "ended";
  const { connections, holding, waiting } = started.treeNode.snapshot;
  const next = (over ? [] : connections).flatMap(({ node, pending }, connection): NextCommand[] => {
    const exec =
      pending[0]?.command[0] === "MULTI" ? pending.findIndex(({ command }) => command[0] === "EXEC") : -1;
    const request = pending[Math.max(exec, 0)];
    if (!request) return [];
    return [
      {
        ...{ connection, node, command: request.command, place: request.place },
        ...(exec > 0 && { queued: pending.slice(1, exec).map(({ command }) => command) }),
        futile: futile.some(({ move }) => move.kind === "run" && move.connection === connection),
        answered: hasUnread(started, connection),
      },
    ];
  });
  return {
    thread,
    state: state.status === "pausedBeforeTick" ? "paused" : state.status,
    result: state.result,
    next,
    waitsFor: awaits.map(keyOfLock),
    timers: started.timers.map(({ left }) => left).sort((a, b) => a - b),
    messages: started.inbox.length,
    holding: over ? [] : holding,
    waiting: over ? [] : waiting,
  };
}
