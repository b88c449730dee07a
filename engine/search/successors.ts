/**
 * The schedules that the search covers, as the moves it makes from each state.
 *
 * The clock moves only when no thread can act. A pause that passes no deadline changes nothing, and one
 * that begins early is the same as one that begins just before the clock moves, so only those are made.
 */
import { nextDeadline, timeSkipBefore } from "../schedule/deadline.ts";
import { crashes, lostReplies, pausesBeforeReply } from "../schedule/fault-steps.ts";
import type { Move } from "../schedule/move.ts";
import type { MoveCache } from "../schedule/move-cache.ts";
import type { Options } from "../schedule/options.ts";
import { at, type State, type ThreadState } from "../schedule/state.ts";
import type { Step } from "../schedule/step.ts";
import { stepOf } from "../schedule/thread-moves.ts";
import { afterNodeFault, afterStep, afterTick, nodeMoves } from "../schedule/transition.ts";
import type { ThreadInWorld } from "../schedule/turn.ts";

export interface Successor {
  readonly state: State;
  /** A thread's move belongs to `slot`, whatever its `thread` says. */
  readonly move: Move;
  readonly slot: number;
  readonly step: Step | undefined;
  /** How many interchangeable threads could make it. */
  readonly ways: number;
}

/** Unfinished threads that are alike, by the slot of the first. */
export interface Group {
  readonly slot: number;
  readonly thread: ThreadState;
  readonly options: Options;
  size: number;
}

export function groupsOf(moveCache: MoveCache, state: State): Group[] {
  const groups: Group[] = [];
  let last: Group | undefined;
  for (let slot = 0; slot < state.threads.length; slot++) {
    const thread = at(state.threads, slot);
    if (thread.status === "ended") continue;
    if (last?.thread === thread && last.slot >= state.pinned) last.size++;
    else {
      last = { slot, thread, options: moveCache.options(state, slot), size: 1 };
      groups.push(last);
    }
  }
  return groups;
}

const only = (kind: "wake" | "pause") => (actor: ThreadInWorld) => [
  stepOf(actor, { kind, thread: actor.slot }),
];
const [WAKE, PAUSE] = [only("wake"), only("pause")];

/** None when the run is over: every thread has ended or is stuck. */
export function successorsOf(
  moveCache: MoveCache,
  state: State,
  groups: readonly Group[],
  everyPause: boolean,
): Successor[] {
  const { machine } = moveCache;
  const { left, faulted, timeSkips } = state.budget;
  const successors: Successor[] = [];
  const add = ({ slot, size }: Group, steps: readonly Step[], ways = size) => {
    for (const step of steps)
      successors.push({ state: afterStep(machine, state, slot, step), move: step.move, slot, step, ways });
  };

  // A thread that begins inside a lock is in it from time 0, before any command has run.
  const inside = groups.find(({ options }) => options.arrival?.entered.length);
  if (inside?.options.arrival) {
    add(inside, [inside.options.arrival], 1);
    return successors;
  }

  let startedBusy = 0;
  let clockHeld = false;
  for (const group of groups) {
    add(group, group.options.steps);
    if (!group.options.busy) continue;
    if (group.thread.status !== "unstarted") startedBusy += group.size;
    clockHeld ||= !faulted || group.thread.status !== "unstarted";
  }
  for (const group of groups) {
    // With no fault, all start at time 0. Their order cannot matter, so it is fixed and counts once.
    if (group.options.arrival && (faulted || !clockHeld)) {
      add(group, [group.options.arrival], faulted ? group.size : 1);
      clockHeld ||= !faulted;
    }
  }
  const ms = clockHeld && !left.pause ? Infinity : nextDeadline(moveCache, state);
  if (!clockHeld && ms < Infinity && groups.length > 0) {
    const after = afterTick(moveCache, state, ms);
    successors.push({ state: after.state, move: { kind: "tick" }, slot: -1, step: undefined, ways: 1 });
  }
  for (const group of groups) {
    const { status } = group.thread;
    const nothingLeftToPass = status === "pausedBeforeTick" && !clockHeld && ms === Infinity;
    if (status === "paused" || nothingLeftToPass)
      add(group, moveCache.faultSteps(state, group.slot, "wake", WAKE));
  }
  if (successors.length === 0) return successors;

  const { timeless } = machine.mode;
  const timeSkip = timeless || clockHeld || timeSkips === 0 ? 0 : timeSkipBefore(ms, state);
  // Only a thread that is paused or has yet to arrive can be found on the far side of it.
  if (timeSkip > 0 && groups.some(({ thread }) => thread.status !== "running")) {
    const after = {
      ...afterTick(moveCache, state, timeSkip).state,
      budget: machine.spendTimeSkip(state.budget),
    };
    successors.push({
      state: after,
      move: { kind: "tick", ms: timeSkip },
      slot: -1,
      step: undefined,
      ways: 1,
    });
  }
  // Any fault lets a thread start late. Pausing it does not, and it can tell if it looks at the time as it starts.
  const lateMatters = (left.pause ?? 0) > 0 && groups.some(({ options }) => options.startsTimed);
  const kept = everyPause ? "all" : lateMatters ? "last" : "visible";
  for (const group of groups) {
    const { slot, thread, options } = group;
    if (left.crash) add(group, moveCache.faultSteps(state, slot, "crash", crashes));
    if (left["lost-reply"]) add(group, moveCache.faultSteps(state, slot, "lost-reply", lostReplies));
    if (!left.pause || options.started.status !== "running") continue;
    const othersBusy = startedBusy - Number(options.busy && thread.status === "running");
    const deadline =
      !timeless ||
      ms < Infinity ||
      groups.some((other) => other.options.started.timers.some((timer) => timer.left > 0));
    if (everyPause || (othersBusy < left.pause && deadline))
      add(group, moveCache.faultSteps(state, slot, "pause", PAUSE));
    add(
      group,
      moveCache.faultSteps(state, slot, kept, (actor) => pausesBeforeReply(actor, options, kept)),
    );
  }
  if (state.world.nodes.length > 1) {
    for (const move of nodeMoves(state).filter(({ kind }) => left[kind])) {
      successors.push({
        state: afterNodeFault(machine, state, move).state,
        move,
        slot: -1,
        step: undefined,
        ways: 1,
      });
    }
  }
  return successors;
}
