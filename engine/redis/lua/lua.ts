import type { Answer } from "../answer.ts";
import type { Command } from "../reply.ts";

export interface Invocation {
  readonly sha: string;
  readonly keys: readonly string[];
  readonly args: readonly string[];
}

/** Runs one of a script's `redis.call`s. */
export type RedisCall = (command: Command) => Answer;

export interface Lua {
  /** Gives the script's SHA-1, or throws the ErrorReply for its syntax error. */
  compile(source: string): string;
  /** Runs a script that was compiled before. */
  run(invocation: Invocation, redisCall: RedisCall): Answer;
}
