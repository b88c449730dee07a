import { readable } from "../../../engine/redis/readable.ts";
import { type Command, isError } from "../../../engine/redis/reply.ts";
import { exchangesOf, hasOption, isScript, nameOf } from "../../../engine/trace/analysis/commands.ts";
import { seriesOf } from "../../../engine/trace/analysis/series.ts";
import { UUID } from "../../../engine/trace/analysis/spelling.ts";
import type { CommandEvent } from "../../../engine/trace/event.ts";
import { keysOf } from "../key-filter.ts";

/** "lock" as a word of the name, as in order:lock and orderLock, but not in block or clock. */
const NAMED_AS_LOCK = /(?<![a-z])(red|d)?(lock|mutex|lease)s?(?![a-z])|锁/;

export const setsIfAbsent = (command: Command) => nameOf(command) === "SETNX" || hasOption(command, "NX");

const isNamedAsLock = (key: string) =>
  NAMED_AS_LOCK.test(
    readable(key)
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .toLowerCase(),
  );

/** Whether the command deletes the key, or would have if it had been there. */
export function deletes(event: CommandEvent, key: string): boolean {
  const plainly = ({ command }: { readonly command: Command }) =>
    /^(DEL|UNLINK|DELEX|DELIFEQ)$/.test(nameOf(command)) &&
    keysOf(command.with(0, nameOf(command))).includes(key);
  return exchangesOf(event).some(plainly);
}

/** As Redisson does: a script makes a hash with a lease, whose one field names the holder and counts its holds. */
function takesAsHash({ command, writes }: CommandEvent, key: string): boolean {
  const { value, ttl } = writes.find((write) => write.key === key) ?? {};
  if (!isScript(command) || !ttl || value?.type !== "hash" || value.value.length !== 1) return false;
  return value.value.some(([holder, holds]) => holds === "1" && holder.search(UUID) >= 0);
}

/**
 * SET NX also fills caches and marks work as done, so it does not make a lock by itself. The key must be named
 * as one, or be deleted again without being read as data.
 */
function isUsedAsLock(key: string, events: readonly CommandEvent[]): boolean {
  if (events.some((event) => takesAsHash(event, key))) return true;
  const calls = events.flatMap(exchangesOf).filter(({ command }) => command[1] === key);
  const taken = calls.some(({ command }) => setsIfAbsent(command));
  const releases = events.filter((event) => deletes(event, key)).length;
  if (isNamedAsLock(key))
    return taken || (releases > 0 && calls.some(({ command }) => /^P?SET(EX)?$/.test(nameOf(command))));
  const isData = ({ command }: { readonly command: Command }) =>
    !setsIfAbsent(command) && !/^(GET|DEL.*|UNLINK|P?EXPIRE|P?TTL)$/.test(nameOf(command));
  const reads = calls.filter(({ command }) => nameOf(command) === "GET").length;
  const readFirst = nameOf(calls[0]?.command ?? []) === "GET";
  return taken && releases > 0 && reads <= releases && !readFirst && !calls.some(isData);
}

export const keysTouched = ({ command, reads, writes }: CommandEvent) =>
  new Set([...keysOf(command), ...reads, ...writes.map(({ key }) => key)]);

/** The keys that the traffic uses as locks. */
export function lockKeysOf(events: readonly CommandEvent[]): string[] {
  const byKey = new Map<string, CommandEvent[]>();
  for (const event of events.filter(({ reply }) => !isError(reply)))
    for (const key of keysTouched(event)) seriesOf(byKey, key).push(event);
  // In a trace's list of locks, a final star would stand for other keys too.
  return [...byKey]
    .filter(([key, used]) => !key.endsWith("*") && isUsedAsLock(key, used))
    .map(([key]) => key);
}
