import type { RunRecord } from "./record.ts";

export interface Totals {
  readonly commands: number;
  /** Summed over the threads. */
  readonly waitingMs: number;
  readonly durationMs: number;
}

export function totalsIn({ trace, clock, activities }: RunRecord): Totals {
  const durationMs = clock.at(-1) ?? 0;
  const timeOf = (seq: number | undefined) => trace.events[seq ?? -1]?.at ?? durationMs;
  const waits = activities.flatMap(({ spells }) => spells.filter(({ kind }) => kind === "waiting"));
  return {
    commands: trace.events.filter(({ kind }) => kind === "command").length,
    waitingMs: waits.reduce((sum, { seq, until }) => sum + timeOf(until) - timeOf(seq), 0),
    durationMs,
  };
}
