/** The properties that break in a state or by a move. `judge` must agree when the schedule is played again. */
import { at, type State } from "../schedule/state.ts";
import type { Step } from "../schedule/step.ts";
import { lockId, waitingCycle } from "../trace/ownership.ts";
import type { Property } from "../trace/property.ts";
import type { Group, Successor } from "./groups.ts";

/** A state's successors, and the choices among them that break a judged property. */
export interface Inspection {
  readonly successors: readonly Successor[];
  readonly breaking: readonly number[];
}

const NONE: readonly Property[] = [];

export function brokenByStep(
  { threads }: State,
  slot: number,
  { entered, effects, thread }: Step,
): readonly Property[] {
  const threw = thread.result?.status === "threw" && !thread.result.byFault;
  if (!threw && entered.length === 0 && effects.released.length === 0) return NONE;
  const broken: Property[] = threw ? ["error"] : [];
  threads.forEach(({ status, treeNode, owns }, other) => {
    if (other === slot) return;
    if (status !== "ended" && entered.some((lock) => treeNode.snapshot.holding.includes(lock)))
      broken.push("two-holders");
    if (effects.released.some((id) => owns.includes(id))) broken.push("foreign-release");
  });
  return broken;
}

export function hasWaitingCycle(groups: readonly Group[]): boolean {
  const waitingOwners = groups.filter(
    ({ thread, options }) =>
      thread.owns.length > 0 && options.awaits.length + thread.treeNode.snapshot.waiting.length > 0,
  );
  const waitsFor = (index: number) => {
    const { thread, options } = at(waitingOwners, index);
    const awaited = [...options.awaits, ...thread.treeNode.snapshot.waiting.map((lock) => lockId(0, lock))];
    return waitingOwners.flatMap((owner, other) =>
      awaited.some((id) => owner.thread.owns.includes(id)) ? [other] : [],
    );
  };
  return waitingOwners.some((_, index) => waitingCycle(index, waitsFor));
}
