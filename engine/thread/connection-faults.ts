/** Tells the errors that a fault forces on a thread from those that are the code's own. */
import { isError } from "../redis/reply.ts";
import { messageOf } from "../scenario/errors.ts";
import type { Input } from "./program.ts";

/** The reply to a command that `failed-command` strikes. An error reply is the one way to fail it in any client. */
export const FAILED_REPLY = { error: "Command timed out" };

/** How ioredis, node-redis and their relatives report a failed command or a dropped connection. */
const CLIENT_ERROR =
  /command timed out|connection is closed|due to connection close|max retries per request|stream isn't writeable|socket closed|client is (?:closed|offline)|reconnected after watch/i;

const BUG = /^(?:Assertion|Range|Reference|Syntax|Type)Error$/;

const MAX_CAUSES = 8;

export function isConnectionFault(input: Input): boolean {
  if (input.kind === "drop") return true;
  return input.kind === "reply" && isError(input.reply) && input.reply.error === FAILED_REPLY.error;
}

function carriesClientError(error: unknown, depth = 0): boolean {
  if (error === undefined || depth > MAX_CAUSES) return false;
  const { cause, errors } = Object(error);
  const inner = [cause, ...(Array.isArray(errors) ? errors : [])];
  return CLIENT_ERROR.test(messageOf(error)) || inner.some((one) => carriesClientError(one, depth + 1));
}

/**
 * Whether an error that escapes after such a fault only passes the fault on: it is the client's error, or wraps
 * that, or is thrown `atOnce` in its place. A mistake in the handler, or a failed assertion, is the code's own.
 */
export function passesFaultOn(error: unknown, atOnce: boolean): boolean {
  return !BUG.test(Object(error).name) && (atOnce || carriesClientError(error));
}
