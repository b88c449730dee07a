import type { Database } from "../redis/database.ts";
import type { Executed } from "../redis/execute.ts";
import type { Reply } from "../redis/reply.ts";
import { deliveries, type Session, touch } from "../redis/session.ts";
import { isLock, lockId, ownershipChange } from "../trace/ownership.ts";
import type { ThreadData } from "./state.ts";
import { type Effects, noEffects, type Served } from "./step.ts";
import { holderOf, noLongerWaiting } from "./waiting.ts";

const nodeOf = (thread: ThreadData, connection: number) =>
  thread.treeNode.snapshot.connections[connection]?.node;

/** A command's effects on every thread, and the locks that it took for its own thread, by `lockId`. */
export function effectsOf(
  { writes, published }: Executed,
  node: number,
  locks: readonly string[],
  before: Database,
  after: Database,
): { effects: Effects; taken: string[] } {
  const effects = noEffects();
  effects.touched.push(...writes.map((key) => ({ node, key })));
  effects.published.push(...published.map((publication) => ({ node, ...publication })));
  const taken: string[] = [];
  for (const key of writes.filter((written) => isLock(locks, written))) {
    const change = ownershipChange(before.describe(key).value, after.describe(key).value);
    if (change === "none") continue;
    effects.disowned.push(lockId(node, key));
    (change === "taken" ? taken : effects.released).push(lockId(node, key));
  }
  return { effects, taken };
}

/** Applies `effects` to a thread's watches, subscriptions, locks and blocked commands. An unaffected thread is returned as it is. */
export function affected(thread: ThreadData, effects: Effects): ThreadData {
  return effects.served.reduce(afterServing, notified(thread, effects));
}

function afterServing(thread: ThreadData, { node, ticket, reply, owns, wrote }: Served): ThreadData {
  const connection = holderOf(thread, node, ticket);
  if (connection < 0) return thread;
  return {
    ...withUnread(noLongerWaiting(thread, connection), connection, [reply]),
    owns: [...thread.owns, ...owns].sort(),
    wrote: [...new Set([...thread.wrote, ...wrote])].sort(),
  };
}

export function withUnread(thread: ThreadData, connection: number, replies: readonly Reply[]): ThreadData {
  return {
    ...thread,
    unread: [...thread.unread, { connection, replies }].sort((a, b) => a.connection - b.connection),
  };
}

function notified(thread: ThreadData, { touched, published, disowned }: Effects): ThreadData {
  const sessions = thread.sessions.map((session, connection) => {
    const keys = touched.filter(({ node }) => node === nodeOf(thread, connection)).map(({ key }) => key);
    return keys.length > 0 ? touch(session, keys) : session;
  });
  const arrived = published.flatMap(({ node, channel, message }) =>
    thread.sessions.flatMap((session, connection) =>
      node === nodeOf(thread, connection)
        ? deliveries(session, channel).map(({ pattern }) => ({
            kind: "message" as const,
            connection,
            channel,
            message,
            pattern,
          }))
        : [],
    ),
  );
  const owns = thread.owns.filter((id) => !disowned.includes(id));
  const same =
    arrived.length === 0 &&
    owns.length === thread.owns.length &&
    sessions.every((s, c) => s === thread.sessions[c]);
  return same ? thread : { ...thread, sessions, owns, inbox: [...thread.inbox, ...arrived] };
}

export function sessionsOn(threads: readonly ThreadData[], node: number): Session[] {
  return threads.flatMap((thread) =>
    thread.sessions.filter((_, connection) => node === nodeOf(thread, connection)),
  );
}
