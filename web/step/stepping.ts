/**
 * The state of Step, and what changes it. The worker holds nothing that is not a cache: every position is
 * named by its schedule, so undo, redo and branching only choose a prefix.
 */
import type { Schedule } from "../../engine/schedule/move.ts";
import type { Trace } from "../../engine/trace/trace.ts";
import { LinkError } from "../share/link-error.ts";
import { decodeSteps, runDigest } from "../share/steps.ts";
import { finishAtRandom, scheduleOfLive, snapshotAfter, snapshotAt } from "../worker/engine.ts";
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
  /** Why a link could not be followed. */
  readonly linkError?: LinkError | undefined;
}

export type Change = (state: Stepping, source: ProgramSource) => Promise<Stepping>;

const at = (snapshot: Snapshot): Stepping => ({ tip: snapshot, head: snapshot, view: snapshot });

export async function open(source: ProgramSource, steps: string | undefined): Promise<Stepping> {
  try {
    const { schedule, run } = steps ? decodeSteps(steps) : { schedule: [], run: undefined };
    const snapshot = await snapshotAt(source, schedule);
    const played = snapshot.schedule.length;
    if (played < schedule.length) throw new LinkError("misfit", { move: played + 1 });
    if (run && run !== runDigest(snapshot.trace)) throw new LinkError("changed");
    return at(snapshot);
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

async function goTo({ tip }: Stepping, source: ProgramSource, moves: number): Promise<Stepping> {
  return { ...at(await snapshotAt(source, tip.schedule.slice(0, moves))), tip };
}

/** Plays what `choose` picks from the position on the cards, which starts a branch there. */
export function play(choose: (view: Snapshot) => Schedule | undefined): Change {
  return async (state, source) => {
    const moves = choose(state.view);
    return moves ? at(await snapshotAfter(source, [...state.view.schedule, ...moves])) : state;
  };
}

/** Goes to the start, from where redo leads along `schedule`. */
export function follow(schedule: Schedule): Change {
  return async (_, source) => goTo(at(await snapshotAt(source, schedule)), source, 0);
}

export const finish: Change = async ({ view }, source) =>
  at(await snapshotAt(source, await finishAtRandom(source, view.schedule)));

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
