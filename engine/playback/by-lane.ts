/** Shows the one process of a `oneProcess` scenario to a person as its separate threads. */
import { laneResults, threadsIn } from "../schedule/lanes.ts";
import type { ThreadMove } from "../schedule/move.ts";
import type { ThreadState } from "../schedule/state.ts";
import { dueTimer } from "../schedule/thread-moves.ts";
import { pathTo } from "../thread/behaviour.ts";
import type { Subject } from "../trace/trace.ts";
import type { ThreadStatus } from "./thread-status.ts";

/** A move goes to the thread whose request or timer it is. One that befalls the process goes to every thread. */
export function byLane(
  subject: Subject,
  process: ThreadState,
  whole: ThreadStatus,
  moves: readonly ThreadMove[],
): { threads: ThreadStatus[]; moves: ThreadMove[] } {
  const { connections, timers } = process.treeNode.snapshot;
  const running = threadsIn(subject, 0, process.treeNode);
  // What a thread leaves behind as it ends, such as a timer, is shown with one that is still running.
  const owner = (thread: number | undefined) => running.find((one) => one === thread) ?? running[0] ?? 0;
  const sender = (connection: number) => owner(connections[connection]?.pending[0]?.thread);
  const threadsOf = (move: ThreadMove): number[] => {
    if ("connection" in move && move.connection !== undefined) return [sender(move.connection)];
    if (move.kind === "timer") return [owner(dueTimer(process)?.thread)];
    return move.kind === "message" ? [owner(undefined)] : running;
  };
  const notes = pathTo(process.treeNode).flatMap(({ reaction }) => reaction.notes);
  const believed = (thread: number, belief: "holding" | "waiting") =>
    [...new Set(whole[belief])].filter((lock) => {
      const own = notes.flatMap((note) => (note.kind === "belief" && note.thread === thread ? note : []));
      return own.findLast((note) => note.belief === belief && note.lock === lock)?.active;
    });

  const threads = laneResults(subject, process.treeNode).map((result, thread): ThreadStatus => {
    const isOwn = (id: number) => owner(timers.find((timer) => timer.id === id)?.thread) === thread;
    // A command that waits behind another thread's on their common connection is shown as blocked.
    const queued = connections.flatMap(({ node, pending }, connection) => {
      const request = sender(connection) !== thread && pending.find((one) => one.thread === thread);
      if (!request) return [];
      return {
        connection,
        node,
        command: request.command,
        place: request.place,
        futile: true,
        answered: false,
      };
    });
    return {
      ...whole,
      thread,
      ...(result && { result, state: "ended", waitsFor: [] }),
      next: [...whole.next.filter(({ connection }) => sender(connection) === thread), ...queued],
      timers: process.timers.flatMap(({ id, left }) => (isOwn(id) ? left : [])).sort((a, b) => a - b),
      holding: believed(thread, "holding"),
      waiting: believed(thread, "waiting"),
    };
  });
  return { threads, moves: moves.flatMap((move) => threadsOf(move).map((thread) => ({ ...move, thread }))) };
}
