/**
 * Blocked connections. Redis's queue of them is part of its database, so that a write can serve them without
 * looking at any thread. A ticket ties each place in the queue to the session of the connection that waits there.
 */
import type { Blocked } from "../redis/blocked.ts";
import { blockingTimeout } from "../redis/commands/blocking.ts";
import type { Database } from "../redis/database.ts";
import type { RedisNode, ThreadData } from "./state.ts";

export function isWaiting({ sessions }: ThreadData, connection: number): boolean {
  return sessions[connection]?.ticket !== undefined;
}

/** The connection that holds the ticket, or −1. */
export function holderOf({ sessions, treeNode }: ThreadData, node: number, ticket: number): number {
  const { connections } = treeNode.snapshot;
  return sessions.findIndex(
    (session, index) => session.ticket === ticket && connections[index]?.node === node,
  );
}

/** Puts the command at the end of the queue, and gives its ticket: the lowest free, so that states repeat. */
export function enqueue(database: Database, blocked: Blocked): number {
  let ticket = 0;
  while (database.waiters.some((waiter) => waiter.ticket === ticket)) ticket++;
  const deadline = database.now + (blockingTimeout(blocked.command) || Infinity);
  database.waiters = [...database.waiters, { ...blocked, ticket, deadline }];
  return ticket;
}

/** The thread once Redis has blocked its connection. The command's timeout runs from now. */
export function nowWaiting(thread: ThreadData, connection: number, ticket: number): ThreadData {
  const timeout = thread.treeNode.snapshot.timers.find(({ unblocks }) => unblocks === connection);
  return {
    ...thread,
    sessions: thread.sessions.map((session, index) =>
      index === connection ? { ...session, ticket } : session,
    ),
    timers: thread.timers.map((timer) =>
      timer.id === timeout?.id ? { id: timer.id, left: timeout.ms } : timer,
    ),
  };
}

export function noLongerWaiting(thread: ThreadData, connection: number): ThreadData {
  const sessions = thread.sessions.map((session, index) => {
    const { ticket: _ticket, ...rest } = session;
    return index === connection ? rest : session;
  });
  return { ...thread, sessions };
}

/** The nodes without the places that a thread has given up, by timing out, disconnecting or ending. */
export function withoutAbandoned(
  nodes: readonly RedisNode[],
  heldBy: readonly ThreadData[],
  now: ThreadData,
): readonly RedisNode[] {
  return nodes.reduce((result, before, node) => {
    if (before.database.waiters.length === 0) return result;
    const kept = before.database.waiters.filter(
      ({ ticket }) =>
        holderOf(now, node, ticket) >= 0 || heldBy.every((then) => holderOf(then, node, ticket) < 0),
    );
    if (kept.length === before.database.waiters.length) return result;
    const database = before.database.clone();
    database.waiters = kept;
    return result.with(node, { ...before, database });
  }, nodes);
}
