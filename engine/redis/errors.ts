import { RefusedError } from "../scenario/errors.ts";

/** The model lacks this command or option. It is thrown and not sent as a reply, so no `pcall` or transaction can hide it. */
export class UnsupportedCommandError extends RefusedError {
  constructor(
    readonly command: string,
    reason?: string,
  ) {
    super(`Racelab's Redis model does not support ${command}${reason ? `: ${reason}` : ""}`);
  }
}

/** An error that Redis itself would reply with. It is not an `Error`, because building a stack trace would be slow. */
export class ErrorReply {
  constructor(readonly error: string) {}
}

export const SYNTAX = new ErrorReply("ERR syntax error");
export const WRONG_TYPE = new ErrorReply("WRONGTYPE Operation against a key holding the wrong kind of value");
export const NO_SUCH_KEY = new ErrorReply("ERR no such key");

export function wrongArity(name: string): ErrorReply {
  return new ErrorReply(`ERR wrong number of arguments for '${name.toLowerCase()}' command`);
}
