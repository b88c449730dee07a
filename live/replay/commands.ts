import { withTimeout } from "../../engine/redis/commands/blocking.ts";
import { type Command, isError } from "../../engine/redis/reply.ts";
import type { CommandEvent } from "../../engine/trace/event.ts";
import type { Expected } from "../race/agreement.ts";

/** Redis rejects it while queueing, which is what makes an EXEC answer EXECABORT. */
const UNQUEUEABLE = ["GET"];

function normalised([name = "", ...words]: Command): Command {
  const command = [name.toUpperCase(), ...words];
  // A blocking command that is sent here did not have to wait, so it must not hold up a replay that differs.
  return withTimeout(command, 10);
}

/** What to send for one exchange of `setup`, `outcome` or `check`, which record a transaction piece by piece. */
export function commandsOfExchange({ command }: Expected): Command[] {
  return [normalised(command)];
}

/** What to send for one command event, which records a whole transaction as its last command. */
export function commandsOfEvent({ command, reply, inner }: Expected): Command[] {
  const last = normalised(command);
  if (last[0] === "DISCARD" && !isError(reply)) return [["MULTI"], last];
  if (last[0] !== "EXEC" || !inner) return [last];
  return [
    ["MULTI"],
    ...inner.map((queued) => normalised(queued.command)),
    ...(isError(reply) ? [UNQUEUEABLE] : []),
    last,
  ];
}

/** It changes nothing, and would look at the whole of someone's Redis, so its recorded reply is kept. */
export function isSurvey({ command: [name = ""] }: { readonly command: Command }): boolean {
  return ["KEYS", "SCAN", "DBSIZE"].includes(name.toUpperCase());
}

/** The command failed in the client before it reached Redis. */
export function neverRan({ failed, replyLost }: CommandEvent): boolean {
  return failed === true && !replyLost;
}
