/** Where `failed-command` and `disconnect` can strike a thread. */
import { NEW_SESSION } from "../redis/session.ts";
import { LOCAL_NODE } from "../scenario/host.ts";
import { isConnectionFault } from "../thread/connection-faults.ts";
import { type Options, servedConnections } from "./options.ts";
import { hasUnread } from "./state.ts";
import type { Step } from "./step.ts";
import { stepOf, stepsOf } from "./thread-moves.ts";
import type { ThreadInWorld } from "./turn.ts";

const IDLE_SESSION = JSON.stringify(NEW_SESSION);

/** Any command may fail before Redis runs it. Failing afterwards is different only if it changed something. */
export function failedCommands(actor: ThreadInWorld, { steps, futile, started }: Options): Step[] {
  const { connections } = started.treeNode.snapshot;
  const failing = [...steps, ...futile].flatMap(({ move, blocked, effects }) => {
    if (move.kind !== "run" || move.unread || move.draw || blocked) return [];
    const { connection } = move;
    const before = { kind: "failed-command", thread: actor.slot, connection } as const;
    if (servedConnections(started).includes(connection)) return [{ ...before, ran: true } as const];
    if (hasUnread(started, connection) || connections[connection]?.node === LOCAL_NODE) return [];
    const changes = effects.touched.length + effects.published.length > 0;
    return changes ? [before, { ...before, ran: true } as const] : [before];
  });
  // A transaction that the code has yet to finish sending cannot fail yet.
  return failing
    .flatMap((move) => stepsOf(actor, move))
    .filter(({ inputs }) => inputs.some(isConnectionFault));
}

/**
 * A connection may drop while Redis is running none of its commands. That is left out where Redis keeps nothing
 * for the connection and the client just carries on.
 */
export function disconnections(actor: ThreadInWorld, { started }: Options): Step[] {
  if (started.status !== "running") return [];
  return started.treeNode.snapshot.connections.flatMap(({ node, closed }, connection) => {
    if (closed || node === LOCAL_NODE || hasUnread(started, connection)) return [];
    const step = stepOf(actor, { kind: "disconnect", thread: actor.slot, connection });
    const keptNothing = JSON.stringify(started.sessions[connection]) === IDLE_SESSION;
    return keptNothing && step.thread.treeNode.signature === started.treeNode.signature ? [] : [step];
  });
}
