/**
 * With `oneProcess` a state has one slot, for the process, and the scenario's threads are lanes within it.
 * Otherwise each thread has a slot of its own. These functions translate between the two.
 */
import { type BehaviourNode, pathTo } from "../thread/behaviour.ts";
import type { ThreadResult } from "../trace/event.ts";
import type { Subject } from "../trace/trace.ts";
import { at, type State } from "./state.ts";

export function slotOf({ oneProcess }: Subject, thread: number): number {
  return oneProcess ? 0 : thread;
}

/** By thread: the result of each that has ended while its process went on. */
export function laneResults({ threads }: Subject, process: BehaviourNode): (ThreadResult | undefined)[] {
  const results = Array.from({ length: threads }, (): ThreadResult | undefined => undefined);
  const path = pathTo(process);
  const sinceStart = path.slice(path.findLastIndex(({ input }) => input.kind === "enter"));
  for (const note of sinceStart.flatMap(({ reaction }) => reaction.notes)) {
    if (note.kind !== "end" || note.thread === undefined) continue;
    const { kind: _kind, place: _place, thread, ...result } = note;
    results[thread] = result;
  }
  return results;
}

/** The threads that a crash, a pause or the end of a slot's process befalls. */
export function threadsIn(subject: Subject, slot: number, process: BehaviourNode): number[] {
  if (!subject.oneProcess) return [slot];
  return laneResults(subject, process).flatMap((result, thread) => (result ? [] : thread));
}

/** By thread. One that has not ended has no result. */
export function resultsOf(subject: Subject, { threads }: State): (ThreadResult | undefined)[] {
  if (!subject.oneProcess) return threads.map(({ result }) => result);
  const process = at(threads, 0);
  return laneResults(subject, process.treeNode).map((result) => result ?? process.result);
}

/** By thread, once the run is over. A thread that has no result by then is stuck. */
export function finalResults(subject: Subject, state: State): ThreadResult[] {
  return resultsOf(subject, state).map((result) => result ?? { status: "stuck" });
}
