import type { Position } from "../../engine/playback/position.ts";
import type { Schedule } from "../../engine/schedule/move.ts";

/** A place where the learner had a choice: after this many moves, and this many events. */
export interface Stop {
  readonly moves: number;
  readonly events: number;
}

/** What letting time pass would do. */
export interface Wait {
  readonly moves: Schedule;
  readonly ms: number;
  /** The threads that could act instead. Letting time pass counts as pausing each of them. */
  readonly pauses: readonly number[];
}

/** A position as plain data, which the worker can send to the page. */
export interface Snapshot extends Pick<Position, "trace" | "moves" | "threads" | "faults"> {
  readonly schedule: Schedule;
  /** Every stop from the start up to this position. Undo and redo move between stops. */
  readonly stops: readonly Stop[];
  readonly wait: Wait | undefined;
}
