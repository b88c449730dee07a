/**
 * The state of a scenario's `shared` object is a node in the behaviour of the process that holds it. So it can
 * be anything deterministic, and two states are the same only if the same calls led to them.
 */
import { RefusedError } from "../scenario/errors.ts";
import type { Answer, Call } from "../scenario/shared.ts";
import type { BehaviourNode } from "../thread/behaviour.ts";
import type { Input } from "../thread/program.ts";
import type { Machine } from "./machine.ts";

const MAX_TIMERS = 1000;
/** Enough calls in a row to reach the usual number of failures that a mock is told to give. */
const LONG_STREAK = 32;

interface Called {
  readonly treeNode: BehaviourNode;
  readonly answer: Answer;
}

/** A call is atomic, so any timers that the method waits for fire at once. */
export function afterCall(machine: Machine, from: BehaviourNode, call: Call, now: number): Called {
  let treeNode = from;
  let input: Input | undefined = { kind: "enter", role: { kind: "call", ...call } };
  for (let count = 0; input && count <= MAX_TIMERS; count++) {
    const { to, reaction } = treeNode.behaviour.follow(treeNode, input, now);
    machine.observe(reaction);
    treeNode = to;
    const { result, connections, timers } = to.snapshot;
    if (result?.status === "returned") return { treeNode, answer: result.value as Answer };
    if (result) throw new RefusedError(`A task that shared.${call.method}() started threw: ${result.value}`);
    if (connections.some(({ pending }) => pending.length > 0))
      throw new RefusedError(`shared.${call.method}() sends a command to Redis, so it cannot be one step.`);
    const [timer] = timers.toSorted((a, b) => a.ms - b.ms);
    input = timer && { kind: "timer", timer: timer.id };
  }
  throw new RefusedError(
    `shared.${call.method}() never finishes. A call is one step, so it cannot wait for another thread: return false, and poll it with retry().`,
  );
}

/** Whether making the call again and again keeps giving its answer, as polling a held lock does. */
export function repeats(machine: Machine, called: Called, call: Call, now: number): boolean {
  let { treeNode } = called;
  for (let count = 0; count < LONG_STREAK; count++) {
    const again = afterCall(machine, treeNode, call, now);
    if (JSON.stringify(again.answer) !== JSON.stringify(called.answer)) return false;
    treeNode = again.treeNode;
  }
  return true;
}
