/** Which of the legal moves a learner is offered, and which are made for them. */

import type { NextCommand } from "../../engine/playback/thread-status.ts";
import { type Fault, type FaultBudget, isFault } from "../../engine/schedule/faults.ts";
import type { Move, ThreadMove } from "../../engine/schedule/move.ts";
import type { Snapshot } from "./snapshot.ts";

type Board = Pick<Snapshot, "moves" | "threads" | "faults">;

export interface Offer {
  readonly move: ThreadMove;
  /** The command that the move is about, if any. */
  readonly next: NextCommand | undefined;
}

export function offersOf({ moves, threads }: Board, thread: number): Offer[] {
  // A command that draws at random has a move for each draw. They would all look alike, so only the first is offered.
  const own = moves.filter(
    (move): move is ThreadMove => "thread" in move && move.thread === thread && !("draw" in move),
  );
  return own.map((move) => {
    const connection = "connection" in move ? move.connection : undefined;
    return { move, next: threads[thread]?.next.find((next) => next.connection === connection) };
  });
}

/** A fault or a slow reply: something done to a thread, as opposed to something that it does. */
export const isInterference = ({ move }: Offer) =>
  isFault(move.kind) || (move.kind === "run" && !!move.unread);

/** What a thread can do next, the most useful first. Sending a command starts a thread, so it needs no "arrive". */
export function actionsAmong(offers: readonly Offer[]): Offer[] {
  const own = offers.filter((offer) => !isInterference(offer));
  const actions = own.length > 1 ? own.filter(({ move }) => move.kind !== "arrive") : own;
  return actions.toSorted((a, b) => Number(a.next?.futile ?? false) - Number(b.next?.futile ?? false));
}

/** A thread's only way forward, if Redis has no part in it: a due timer, a message or a reply to read. */
export function automaticMove(board: Board): Move | undefined {
  const threads = new Set(
    board.moves.flatMap((move) => (move.kind === "timer" || move.kind === "message" ? move.thread : [])),
  );
  for (const { thread, next } of board.threads) {
    if (!threads.has(thread) && !next.some(({ answered }) => answered)) continue;
    const [only, other] = actionsAmong(offersOf(board, thread)).filter((offer) => !offer.next?.futile);
    if (only && !other && only.move.kind !== "wake" && (only.next?.answered ?? true)) return only.move;
  }
  return undefined;
}

/** Whether `count` more of a fault fit the budget. Without a budget, anything does. */
export function affords(
  { faults }: Board,
  budget: FaultBudget | undefined,
  fault: Fault,
  count = 1,
): boolean {
  return !budget || count === 0 || (faults[fault] ?? 0) + count <= (budget[fault] ?? 0);
}
