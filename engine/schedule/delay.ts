/** Which threads are delayed while the clock moves. The search and a played schedule both measure by this. */
import type { Options } from "./options.ts";
import { isPaused, type State, type ThreadState } from "./state.ts";
import type { Step } from "./step.ts";

/** Ten minutes, in seconds. */
export const DEFAULT_MAX_DELAY = 600;

/** Whether this step is the crash of a thread that owns a lock, or believes that it does. */
export function killsHolder(before: ThreadState, { move, thread }: Step): boolean {
  return move.kind === "crash" && before.treeNode.snapshot.holding.length + thread.owns.length > 0;
}

/** A thread is delayed if it is paused, or if it could act and does not. One that can only wait is not. */
export function isDelayed(state: State, thread: ThreadState, { busy, arrival }: Options): boolean {
  if (isPaused(thread)) return true;
  return (busy || arrival !== undefined) && !onlyDeadHolderHasRun(state);
}

/** A dead holder's lease is there for whoever comes next, however much later. They are not late for anything. */
function onlyDeadHolderHasRun({ budget, threads }: State): boolean {
  return (
    budget.deadHolder &&
    threads.every(({ status, result }) => status === "unstarted" || result?.status === "crashed")
  );
}
