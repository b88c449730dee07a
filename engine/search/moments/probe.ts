/** Runs a few threads in one fixed order, to see whether the time at which they run changes what they do. */
import { nextDeadline } from "../../schedule/deadline.ts";
import type { MoveCache } from "../../schedule/move-cache.ts";
import { at, type State } from "../../schedule/state.ts";
import type { Draft } from "../../schedule/step.ts";
import { afterStep, afterTick } from "../../schedule/transition.ts";
import { whenKnown } from "../../thread/unknown-edge.ts";

export interface Order {
  /** The first of these that can act does so. */
  readonly threads: readonly number[];
  /** After each move, the first thread goes to the back. */
  readonly takingTurns?: boolean;
}

export interface ProbeRun {
  /** The state after each move. */
  readonly states: readonly State[];
  readonly events: readonly Draft[];
  /** Some move depended on the clock or on a TTL. */
  readonly timed: boolean;
}

const MAX_MOVES = 60;

export async function probe(moveCache: MoveCache, from: State, order: Order): Promise<ProbeRun> {
  const run = { states: [] as State[], events: [] as Draft[], timed: false };
  const threads = [...order.threads];
  while (run.states.length < MAX_MOVES) {
    const moved = await whenKnown(() => nextMove(moveCache, run.states.at(-1) ?? from, threads));
    if (!moved) break;
    run.states.push(moved.state);
    run.events.push(...moved.events);
    run.timed ||= moved.timed;
    if (order.takingTurns) threads.push(...threads.splice(0, 1));
  }
  return run;
}

function nextMove(moveCache: MoveCache, state: State, threads: readonly number[]) {
  const unfinished = threads.filter((slot) => at(state.threads, slot).status !== "ended");
  for (const slot of unfinished) {
    const { busy, steps, arrival } = moveCache.options(state, slot);
    const step = busy ? steps[0] : arrival;
    if (step) return { ...step, state: afterStep(moveCache.machine, state, slot, step) };
  }
  const ms = unfinished.length > 0 ? nextDeadline(moveCache, state) : Infinity;
  return ms < Infinity ? { ...afterTick(moveCache, state, ms), timed: false } : undefined;
}
