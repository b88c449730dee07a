/** Finds the line of the edited code that an error belongs to. */

import { isError } from "../../engine/redis/reply.ts";
import type { SearchReport } from "../../engine/search/report.ts";
import type { CommandEvent, TraceEvent } from "../../engine/trace/event.ts";
import type { Property } from "../../engine/trace/property.ts";
import { placed } from "../app/error-place.ts";

export interface Problem {
  readonly line: number;
  readonly message: string;
}

export function problemOf(error: unknown): Problem[] {
  const { message, line } = placed(error);
  return line === undefined ? [] : [{ line, message }];
}

/** Where a thread or `check` threw, if the search found that one does. */
export function problemsIn(code: string, { violations, observations }: SearchReport): Problem[] {
  const traceOf = (broken: Property) =>
    [...violations, ...observations].find(({ property }) => property === broken)?.trace;
  return [
    ...thrownByThread(code, traceOf("error")?.events ?? []),
    ...problemOf(traceOf("check")?.ending?.complaint),
  ];
}

function thrownByThread(code: string, events: readonly TraceEvent[]): Problem[] {
  const end = events.find((event) => event.kind === "end" && event.status === "threw");
  if (end?.kind !== "end") return [];
  const message = String(end.value);
  const failed = (event: TraceEvent): event is CommandEvent =>
    event.kind === "command" &&
    event.thread === end.thread &&
    isError(event.reply) &&
    message.startsWith(event.reply.error);
  const command = events.findLast(failed);
  const line = command && (luaLine(code, command, message) ?? command.place?.line);
  return line ? [{ line, message: placed(message).message }] : problemOf(message);
}

/** Redis counts a script's lines from the script's own start. */
function luaLine(
  code: string,
  { command: [name, script] }: CommandEvent,
  message: string,
): number | undefined {
  const inScript = /user_script:(\d+)/.exec(message)?.[1];
  const offset = name === "EVAL" && script ? code.indexOf(script) : -1;
  return inScript && offset >= 0
    ? code.slice(0, offset).split("\n").length + Number(inScript) - 1
    : undefined;
}
