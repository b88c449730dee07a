import { type Command, isList, type Reply } from "../../engine/redis/reply.ts";
import type { KeyWrite, Value } from "../../engine/trace/event.ts";

const wholeMs = (ttl: number) => String(Math.max(Math.ceil(ttl), 1));

function storing(key: string, { type, value }: Value): Command[] {
  switch (type) {
    case "string":
      return [["SET", key, value]];
    case "hash":
      return [["HSET", key, ...value.flat()]];
    case "list":
      return [["RPUSH", key, ...value]];
    case "set":
      return [["SADD", key, ...value]];
    case "zset":
      return [["ZADD", key, ...value.flatMap(([member, score]) => [score, member])]];
    case "stream":
      return storingStream(key, value);
  }
}

function storingStream(key: string, stream: Extract<Value, { type: "stream" }>["value"]): Command[] {
  const { entries, lastId, entriesAdded, maxDeletedId, groups } = stream;
  return [
    // Creating a group is the one way to make a stream without adding an entry.
    ["XGROUP", "CREATE", key, "empty", "0", "MKSTREAM"],
    ["XGROUP", "DESTROY", key, "empty"],
    ...entries.map(([id, fields]) => ["XADD", key, id, ...fields]),
    ["XSETID", key, lastId, "ENTRIESADDED", String(entriesAdded), "MAXDELETEDID", maxDeletedId],
    ...groups.flatMap(({ name, lastDelivered, entriesRead, consumers, pending }) => [
      ["XGROUP", "CREATE", key, name, lastDelivered, "ENTRIESREAD", String(entriesRead ?? -1)],
      ...consumers.map((consumer) => ["XGROUP", "CREATECONSUMER", key, name, consumer]),
      ...pending.map(({ id, consumer, count }) => [
        "XCLAIM",
        key,
        name,
        consumer,
        "0",
        id,
        "FORCE",
        "RETRYCOUNT",
        String(count),
      ]),
    ]),
  ];
}

/** The commands that put a key back as it was, which is how one server plays a promoted replica. */
export function restoring({ key, value, ttl, fieldTtls = [] }: KeyWrite): Command[] {
  if (!value) return [["DEL", key]];
  return [
    ["DEL", key],
    ...storing(key, value),
    ...fieldTtls.map(([field, left]) => ["HPEXPIRE", key, wholeMs(left), "FIELDS", "1", field]),
    ...(ttl === null ? [] : [["PEXPIRE", key, wholeMs(ttl)]]),
  ];
}

/** The commands that take `ms` off each key's time, which is how one server plays a clock that jumps. */
export async function ageing(
  keys: readonly string[],
  ms: number,
  timeLeft: (key: string) => Promise<unknown>,
): Promise<Command[]> {
  const left = (await Promise.all(keys.map(timeLeft))).map(Number);
  return keys.flatMap((key, at) =>
    Number(left[at]) >= 0 ? [["PEXPIRE", key, String(Math.floor(Number(left[at]) - ms))]] : [],
  );
}

/** The commands that make each pending entry of a stream's groups `ms` more idle. */
export async function ageingDeliveries(
  key: string,
  ms: number,
  ask: (command: Command) => Promise<Reply>,
): Promise<Command[]> {
  const rowsOf = async (command: Command) =>
    [await ask(command)].flat().flatMap((row) => (isList(row) ? [row.map(String)] : []));
  const commands: Command[] = [];
  for (const [, group = ""] of await rowsOf(["XINFO", "GROUPS", key])) {
    for (const [id = "", consumer = "", idle] of await rowsOf([
      "XPENDING",
      key,
      group,
      "-",
      "+",
      String(2 ** 31),
    ]))
      commands.push(["XCLAIM", key, group, consumer, "0", id, "IDLE", String(Number(idle) + ms), "JUSTID"]);
  }
  return commands;
}
