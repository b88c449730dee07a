import { isList } from "../../engine/redis/reply.ts";
import type { Expected } from "../race/agreement.ts";
import { withRecordedId } from "../race/stream-ids.ts";

/**
 * Redis would not draw the same members or pick the same stream ID again. This gives an exchange that asks for
 * the recorded ones by name, and whose reply shows that Redis could have chosen them. A script is left as it is.
 */
export function withChanceFixed(exchange: Expected): Expected {
  const { command, reply, inner } = exchange;
  const [name, key = "", count = "1"] = [command[0]?.toUpperCase(), command[1], command[2]];
  if (name === "EXEC" && inner && isList(reply)) {
    const fixed = inner.map(withChanceFixed);
    return { command, inner: fixed, reply: fixed.map((queued) => queued.reply) };
  }
  const members = [reply].flat().filter((member) => typeof member === "string");
  // With fewer members than were asked for, Redis gave all that it had.
  const drew = members.length > 0 && members.length === Math.abs(Number(count)) && reply !== "QUEUED";
  if (name === "SPOP" && drew) return { command: ["SREM", key, ...members], reply: members.length };
  if (name === "SRANDMEMBER" && drew)
    return { command: ["SMISMEMBER", key, ...members], reply: members.map(() => 1) };
  const withId = withRecordedId(exchange);
  return withId === command ? exchange : { command: withId, reply };
}
