import { RefusedError } from "../scenario/errors.ts";

/** The model will not guess at this command. No script's `pcall` and no transaction hides it. */
export class UnsupportedCommandError extends RefusedError {
  constructor(
    readonly command: string,
    reason?: string,
  ) {
    super(`Racelab's Redis model does not support ${command}${reason ? `: ${reason}` : ""}`);
  }
}

/** An error that Redis itself would reply with. Not an `Error`, since a stack trace is slow and of no use. */
export class ErrorReply {
  constructor(readonly error: string) {}
}

export const SYNTAX = new ErrorReply("ERR syntax error");
export const WRONG_TYPE = new ErrorReply("WRONGTYPE Operation against a key holding the wrong kind of value");
export const NO_SUCH_KEY = new ErrorReply("ERR no such key");

export function wrongArity(name: string): ErrorReply {
  return new ErrorReply(`ERR wrong number of arguments for '${name.toLowerCase()}' command`);
}
