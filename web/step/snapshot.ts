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
  /** The threads that could act instead. Passing over one counts as a pause. */
  readonly pauses: readonly number[];
}

/** A position as plain data, which the worker can send to the page. */
export interface Snapshot extends Pick<Position, "trace" | "moves" | "threads" | "faults"> {
  readonly schedule: Schedule;
  /** From the start up to this position, which is the last. Undo and redo go from one to the next. */
  readonly stops: readonly Stop[];
  readonly wait: Wait | undefined;
}
