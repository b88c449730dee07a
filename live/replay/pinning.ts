/**
 * Some commands depend on chance or on Redis's clock, so sent again they would not do what the trace shows.
 * Each is replaced by one that asks for the recorded result, and whose reply shows that Redis could have given it.
 */
import { type Command, isList } from "../../engine/redis/reply.ts";
import type { Substitution } from "../prefix/script-guard.ts";
import type { Expected } from "../race/agreement.ts";
import { withRecordedId } from "../race/stream-ids.ts";

/** `clockShift` is by how many milliseconds Redis's clock is ahead of the trace's. Most exchanges stay as they are. */
export function pinned(exchange: Expected, clockShift: number): Expected {
  const { command, reply, inner } = exchange;
  const [name, key = "", count = "1"] = [command[0]?.toUpperCase(), command[1], command[2]];
  if (name === "EXEC" && inner && isList(reply)) {
    const queued = inner.map((one) => pinned(one, clockShift));
    return { command, inner: queued, reply: queued.map((one) => one.reply) };
  }
  const members = [reply].flat().filter((member) => typeof member === "string");
  // With fewer members than were asked for, Redis gave all that it had.
  const drew = members.length > 0 && members.length === Math.abs(Number(count)) && reply !== "QUEUED";
  if (name === "SPOP" && drew) return { command: ["SREM", key, ...members], reply: members.length };
  if (name === "SRANDMEMBER" && drew)
    return { command: ["SMISMEMBER", key, ...members], reply: members.map(() => 1) };
  const replacement = withShiftedDeadline(withRecordedId(exchange), clockShift);
  return replacement === command ? exchange : { command: replacement, reply };
}

/** The same for the calls of a script, which also gets the recorded TIME. */
export function pinnedCalls(
  { command: [name = ""], inner = [] }: Expected,
  clockShift: number,
): Substitution[] {
  if (!name.toUpperCase().startsWith("EVAL")) return [];
  return inner.flatMap((call, index) => {
    const { command: of, reply } = call;
    if (of[0]?.toUpperCase() === "TIME") return { call: index + 1, of, command: of, reply };
    const { command, reply: expected } = pinned(call, clockShift);
    return command === of
      ? []
      : { call: index + 1, of, command, ...(expected !== reply && { reply, expected }) };
  });
}

function withShiftedDeadline(command: Command, clockShift: number): Command {
  const name = command[0]?.toUpperCase() ?? "";
  const optionsFrom = name === "SET" ? 3 : name === "GETEX" ? 2 : Infinity;
  const formAt = /^H?P?EXPIREAT$/.test(name)
    ? 0
    : command.findIndex((word, at) => at >= optionsFrom && /^[EP]XAT$/i.test(word));
  const timeAt = formAt === 0 ? 2 : formAt + 1;
  const time = Number(command[timeAt]);
  if (formAt < 0 || clockShift === 0 || !Number.isSafeInteger(time) || time <= 0) return command;
  const form = command[formAt]?.toUpperCase() ?? "";
  const inMs = /^H?P/.test(form)
    ? form
    : form.replace(/^EXAT|EXPIREAT/, (unit) => (unit === "EXAT" ? "PXAT" : `P${unit}`));
  return command.with(formAt, inMs).with(timeAt, String(time * (inMs === form ? 1 : 1000) + clockShift));
}
