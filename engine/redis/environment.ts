import { UnsupportedCommandError } from "./errors.ts";
import type { Session } from "./session.ts";

/** What a command may depend on besides the database and its own session. Each part is asked for only when needed. */
export interface Environment {
  /** The sessions of all the server's connections, for what depends on their subscriptions. */
  sessions(): readonly Session[];
  /** Which of two or more members Redis draws at random, as an index. */
  draw(members: readonly string[]): number;
}

/** A server with no other connection, and nobody to decide a draw. */
export const ALONE: Environment = {
  sessions: () => [],
  draw() {
    throw new UnsupportedCommandError("a random choice of a member outside the threads");
  },
};
