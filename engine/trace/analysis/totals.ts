import type { Trace } from "../trace.ts";
import { activitiesOf } from "./activity.ts";

export interface Totals {
  readonly commands: number;
  /** Summed over the threads. */
  readonly waitingMs: number;
  readonly durationMs: number;
}

/**
 * Measures a run. This is separate from `analyse` because the server needs these figures, and no others, for
 * every run.
 */
export function totalsOf(trace: Trace): Totals {
  const durationMs = trace.events.reduce((latest, { at }) => Math.max(latest, at), 0);
  const timeOf = (seq: number | undefined) => trace.events[seq ?? -1]?.at ?? durationMs;
  const waits = activitiesOf(trace, new Map()).flatMap(({ intervals }) =>
    intervals.filter(({ kind }) => kind === "waiting"),
  );
  return {
    commands: trace.events.filter(({ kind }) => kind === "command").length,
    waitingMs: waits.reduce((sum, { seq, until }) => sum + timeOf(until) - timeOf(seq), 0),
    durationMs,
  };
}
