import type { Call } from "../call.ts";
import { ErrorReply } from "../errors.ts";
import { float } from "../numbers.ts";
import type { Command } from "../reply.ts";

export const BLOCKING = /^B([LR]POP|RPOPLPUSH|LMOVE|ZPOPMIN|ZPOPMAX)$/i;

function timeoutMs(seconds: string): number {
  const ms = float(seconds, new ErrorReply("ERR timeout is not a float or out of range")) * 1000;
  if (ms < 0) throw new ErrorReply("ERR timeout is negative");
  if (ms > 2 ** 63) throw new ErrorReply("ERR timeout is out of range");
  return Math.ceil(Number(ms.toPrecision(15)));
}

/** How long a blocking command waits, in milliseconds; 0 is for ever. Undefined for any other command. */
export function blockingTimeout(command: Command): number | undefined {
  if (!BLOCKING.test(command[0] ?? "")) return undefined;
  try {
    return timeoutMs(command.at(-1) ?? "");
  } catch {
    return undefined;
  }
}

/** The first of `keys` with something to take. Without one, the call is blocked. */
export function firstReady(
  call: Call,
  type: "list" | "zset",
  keys: readonly string[],
  timeout = "",
): string | undefined {
  timeoutMs(timeout);
  const ready = keys.find((key) => call.read(key, type));
  call.blocked = ready === undefined && !call.atomic;
  return ready;
}
