import { addedIdAt } from "../../engine/redis/commands/streams.ts";
import type { Command } from "../../engine/redis/reply.ts";
import type { Exchange } from "../../engine/trace/event.ts";

/**
 * `XADD key *` takes its ID from the clock, so no two servers agree on it, and later commands name that ID.
 * This gives the same XADD with the ID that it got the first time. Any other command is left as it is.
 */
export function withRecordedId({ command, reply }: Exchange): Command {
  const added = command[0]?.toUpperCase() === "XADD" && typeof reply === "string" && reply !== "QUEUED";
  return added ? command.with(addedIdAt(command), reply) : command;
}
