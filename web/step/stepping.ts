/**
 * The state of Step, and what changes it. A position is identified by its schedule, and the worker only caches
 * positions. So undo, redo and branching each just pick a prefix of a schedule.
 */
import type { Schedule } from "../../engine/schedule/move.ts";
import type { Trace } from "../../engine/trace/trace.ts";
import { LinkError } from "../share/link-error.ts";
import { decodeSteps, runDigest } from "../share/steps.ts";
import { finishAtRandom, mustBreak, scheduleOfLive, snapshotAfter, snapshotAt } from "../worker/engine.ts";
import type { ProgramSource } from "../worker/source.ts";
import type { Snapshot } from "./snapshot.ts";

export interface Stepping {
  /** The furthest position on this branch: where redo leads. */
  readonly tip: Snapshot;
  /** The position on the timeline, and in the link. */
  readonly head: Snapshot;
  /** The position on the cards: `head`, or an earlier one while the timeline's cursor is moved back. */
  readonly view: Snapshot;
  /** How many of the head's events have happened on the timeline, if not all. */
  readonly cursor?: number | undefined;
  /** How many moves at the start of `tip` the learner chose. The rest were made for them. */
  readonly own: number;
  /** Why a link could not be followed. */
  readonly linkError?: LinkError | undefined;
}

export type Change = (state: Stepping, source: ProgramSource) => Promise<Stepping>;

const at = (snapshot: Snapshot, own = snapshot.schedule.length): Stepping => ({
  tip: snapshot,
  head: snapshot,
  view: snapshot,
  own,
});

/** Whether the learner chose every move that leads to the position on the cards. */
export const isOwn = ({ view, own }: Stepping): boolean => view.schedule.length <= own;

export async function open(source: ProgramSource, steps: string | undefined): Promise<Stepping> {
  try {
    const { schedule, run } = steps ? decodeSteps(steps) : { schedule: [], run: undefined };
    const snapshot = await snapshotAt(source, schedule);
    const played = snapshot.schedule.length;
    if (played < schedule.length) throw new LinkError("misfit", { move: played + 1 });
    if (run && run !== runDigest(snapshot.trace)) throw new LinkError("changed");
    // An unbroken schedule is usually the learner's own, reloaded. A broken one is somebody's solution.
    return at(snapshot, snapshot.trace.verdict === "broken" ? 0 : played);
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    return { ...at(await snapshotAt(source, [])), linkError: error };
  }
}

/** The moves by which the first `events` of a trace happen. */
export async function scheduleUpTo(source: ProgramSource, trace: Trace, events: number): Promise<Schedule> {
  if (!trace.schedule) return scheduleOfLive(source, trace, events);
  const { stops, schedule } = await snapshotAt(source, trace.schedule);
  return schedule.slice(0, stops.find((stop) => stop.events >= events)?.moves);
}

async function goTo({ tip, own }: Stepping, source: ProgramSource, moves: number): Promise<Stepping> {
  return { ...at(await snapshotAt(source, tip.schedule.slice(0, moves)), own), tip };
}

/** Plays the moves that `choose` picks, from the position on the cards. Any later moves are dropped. */
export function play(choose: (view: Snapshot) => Schedule | undefined): Change {
  return async (state, source) => {
    const moves = choose(state.view);
    if (!moves) return state;
    const after = await snapshotAfter(source, [...state.view.schedule, ...moves]);
    return isOwn(state) ? at(after) : at(after, state.own);
  };
}

/** Goes back to the start, and makes `schedule` the branch that redo follows. */
export function follow(schedule: Schedule): Change {
  return async (_, source) => goTo(at(await snapshotAt(source, schedule), 0), source, 0);
}

/** Random moves count as the learner's own if their moves so far left no way to end well. */
export const finish: Change = async (state, source) => {
  const { schedule } = state.view;
  const decided = isOwn(state) && schedule.length > 0 && (await mustBreak(source, schedule));
  const ended = await snapshotAt(source, await finishAtRandom(source, schedule));
  return decided ? at(ended) : at(ended, Math.min(state.own, schedule.length));
};

export const restart: Change = (state, source) => goTo(state, source, 0);

export const undo: Change = async (state, source) => {
  const stop = state.tip.stops.findLast(({ moves }) => moves < state.view.schedule.length);
  return stop ? goTo(state, source, stop.moves) : state;
};

export const redo: Change = async (state, source) => {
  const stop = state.tip.stops.find(({ moves }) => moves > state.view.schedule.length);
  return stop ? goTo(state, source, stop.moves) : state;
};

/** Shows on the cards the position at which the first `events` have happened. */
export function lookAt(events: number): Change {
  return async (state, source) => {
    const { head } = state;
    const stop = head.stops.find((stop) => stop.events >= events);
    const earlier = stop && events < head.trace.events.length && stop.moves < head.schedule.length;
    const view = earlier ? await snapshotAt(source, head.schedule.slice(0, stop.moves)) : head;
    return { ...state, view, cursor: events };
  };
}
