import type { Command } from "./reply.ts";

/** A blocking command that found nothing to take. */
export interface Blocked {
  /** What to run once one of `keys` has been written. */
  readonly command: Command;
  readonly keys: readonly string[];
  readonly type: "list" | "zset" | "stream";
}

/** A blocked command in a database's queue. */
export interface Waiter extends Blocked {
  readonly ticket: number;
  /** The last millisecond at which it can be served; Infinity if it has no timeout. */
  readonly deadline: number;
}
