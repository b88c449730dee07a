import type { Command } from "../../engine/redis/reply.ts";
import type { KeyWrite, Value } from "../../engine/trace/event.ts";

function storing(key: string, value: Value): Command {
  switch (value.type) {
    case "string":
      return ["SET", key, value.value];
    case "hash":
      return ["HSET", key, ...value.value.flat()];
    case "list":
      return ["RPUSH", key, ...value.value];
    case "set":
      return ["SADD", key, ...value.value];
    case "zset":
      return ["ZADD", key, ...value.value.flatMap(([member, score]) => [score, member])];
  }
}

/** The commands that put a key back as it was, which is how one server plays a promoted replica. */
export function restoring({ key, value, ttl }: KeyWrite): Command[] {
  if (!value) return [["DEL", key]];
  const expiring = ttl === null ? [] : [["PEXPIRE", key, String(Math.max(Math.ceil(ttl), 1))]];
  return [["DEL", key], storing(key, value), ...expiring];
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
