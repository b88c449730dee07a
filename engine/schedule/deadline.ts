import type { MoveCache } from "./move-cache.ts";
import { ROUND_DURATIONS } from "./round-durations.ts";
import { at, type State } from "./state.ts";
import { afterTick } from "./transition.ts";

/** With no other deadline, how far ahead a waiting thread's attempt is tried: about 25 days. */
const HORIZON = 2 ** 31;

/**
 * Milliseconds until time alone changes something, or Infinity: a key expires, a timer falls due, or a waiting
 * thread's attempt starts to succeed. That last moment is found by bisection.
 */
export function nextDeadline(moveCache: MoveCache, state: State): number {
  let next = state.world.deadline;
  for (const { timers } of state.threads)
    for (const { left } of timers) if (left > 0 && left < next) next = left;
  for (let slot = 0; slot < state.threads.length; slot++) {
    const { status, treeNode } = at(state.threads, slot);
    if (
      status !== "running" ||
      treeNode.snapshot.retrying.length === 0 ||
      !moveCache.options(state, slot).timed
    )
      continue;
    const succeedsAfter = (ms: number) => !stillFails(moveCache, afterTick(moveCache, state, ms).state, slot);
    const latest = Math.min(next - 1, HORIZON);
    // An attempt may succeed only for a while, such as in one hour of the day. No lesson's does.
    const earlier =
      moveCache.machine.subject.origin.kind === "file" ? ROUND_DURATIONS.map((ms) => ms + 1) : [];
    const success = [latest, ...earlier].find((ms) => ms > 0 && ms <= latest && succeedsAfter(ms));
    if (success === undefined) continue;
    let [failing, succeeding] = [0, success];
    while (succeeding - failing > 1) {
      const middle = Math.floor((failing + succeeding) / 2);
      if (succeedsAfter(middle)) succeeding = middle;
      else failing = middle;
    }
    next = succeeding;
  }
  return next;
}

function stillFails(moveCache: MoveCache, state: State, slot: number): boolean {
  const { status, treeNode } = at(state.threads, slot);
  return (
    status === "running" && treeNode.snapshot.retrying.length > 0 && !moveCache.options(state, slot).busy
  );
}
