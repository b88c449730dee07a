/**
 * The only commands that a run may send, and where each names keys or channels. A command is left out if it
 * could reach past a prefix: FLUSHALL, KEYS, SCAN, SELECT, SORT, CONFIG and the like.
 *
 * The table in `@ioredis/commands` cannot take this one's place. It says neither which commands are safe nor
 * where channels stand, and its rules are JavaScript, whereas script-guard.ts turns these into Lua.
 */
import { streamOptionAt } from "../../engine/redis/commands/blocking.ts";
import type { Command } from "../../engine/redis/reply.ts";

export interface Shape {
  /** Space-separated. */
  readonly names: string;
  /** The first and last key, and the step between them. −1 is the last argument. */
  readonly range?: readonly [first: number, last: number, step: number];
  /** This argument says how many keys follow it. */
  readonly countAt?: number;
  /** The keys are the first half of what follows the option STREAMS. */
  readonly streams?: true;
  /** With more words than this, or fewer, the command could reach past the prefix. */
  readonly mostWords?: number;
  readonly leastWords?: number;
}

/** The commands that a script may call as well. */
export const DATA_SHAPES: readonly Shape[] = [
  {
    range: [1, 1, 1],
    names: [
      "GET SET SETNX SETEX PSETEX GETSET GETDEL GETEX APPEND STRLEN GETRANGE SETRANGE SUBSTR",
      "INCR INCRBY INCRBYFLOAT DECR DECRBY DELEX DELIFEQ PUBLISH TYPE",
      "SETBIT GETBIT BITCOUNT BITPOS BITFIELD BITFIELD_RO",
      "HEXPIRE HPEXPIRE HEXPIREAT HPEXPIREAT HEXPIRETIME HPEXPIRETIME HTTL HPTTL HPERSIST",
      "XADD XLEN XRANGE XREVRANGE XDEL XTRIM XSETID XACK XPENDING XCLAIM XAUTOCLAIM",
      "EXPIRE PEXPIRE EXPIREAT PEXPIREAT EXPIRETIME PEXPIRETIME TTL PTTL PERSIST",
      "HGET HSET HSETNX HMGET HMSET HGETALL HDEL HEXISTS HINCRBY HINCRBYFLOAT HKEYS HVALS HLEN HSTRLEN HSCAN",
      "LPUSH RPUSH LPUSHX RPUSHX LPOP RPOP LLEN LRANGE LINDEX LINSERT LPOS LREM LSET LTRIM",
      "SADD SREM SCARD SISMEMBER SMISMEMBER SMEMBERS SPOP SRANDMEMBER SSCAN",
      "ZADD ZREM ZCARD ZCOUNT ZSCORE ZMSCORE ZINCRBY ZRANK ZREVRANK ZPOPMIN ZPOPMAX ZSCAN ZLEXCOUNT",
      "ZRANGE ZREVRANGE ZRANGEBYSCORE ZREVRANGEBYSCORE ZRANGEBYLEX ZREVRANGEBYLEX",
      "ZREMRANGEBYSCORE ZREMRANGEBYRANK ZREMRANGEBYLEX",
    ].join(" "),
  },
  {
    range: [1, -1, 1],
    names: "DEL UNLINK EXISTS TOUCH MGET SDIFF SINTER SUNION SDIFFSTORE SINTERSTORE SUNIONSTORE",
  },
  { range: [1, 2, 1], names: "RENAME RENAMENX RPOPLPUSH BRPOPLPUSH LMOVE BLMOVE SMOVE ZRANGESTORE" },
  { range: [1, -1, 2], names: "MSET MSETNX" },
  { range: [1, -2, 1], names: "BLPOP BRPOP BZPOPMIN BZPOPMAX" },
  { range: [2, 2, 1], names: "XGROUP XINFO" },
  { range: [2, -1, 1], names: "BITOP" },
  // The longer form names another database.
  { range: [1, 2, 1], mostWords: 4, names: "COPY" },
  { streams: true, names: "XREAD XREADGROUP" },
  { countAt: 1, names: "LMPOP ZMPOP SINTERCARD ZINTERCARD ZDIFF ZINTER ZUNION" },
  { countAt: 2, names: "BLMPOP BZMPOP" },
  { range: [1, 1, 1], countAt: 2, names: "ZDIFFSTORE ZINTERSTORE ZUNIONSTORE" },
  { names: "TIME PING ECHO" },
];

const CLIENT_SHAPES: readonly Shape[] = [
  { range: [1, -1, 1], names: "WATCH SUBSCRIBE UNSUBSCRIBE PSUBSCRIBE PUNSUBSCRIBE" },
  // The shorter forms report on everyone's channels.
  { range: [2, -1, 1], leastWords: 3, names: "PUBSUB" },
  { countAt: 2, names: "EVAL EVALSHA EVAL_RO EVALSHA_RO" },
  { names: "MULTI EXEC DISCARD UNWATCH" },
];

const SHAPES = new Map(
  [...DATA_SHAPES, ...CLIENT_SHAPES].flatMap((shape) =>
    shape.names.split(" ").map((name) => [name, shape] as const),
  ),
);

/** The indexes of the command's keys and channels, or undefined if a run may not send it. */
export function keyPositions(command: Command): number[] | undefined {
  const shape = SHAPES.get(command[0] ?? "");
  if (!shape || command.length > (shape.mostWords ?? Infinity) || command.length < (shape.leastWords ?? 0))
    return undefined;
  const positions: number[] = [];
  const add = (first: number, last: number, step: number) => {
    for (let at = first; at <= last && at < command.length; at += step) positions.push(at);
  };
  if (shape.range) {
    const [first, last, step] = shape.range;
    add(first, last < 0 ? command.length + last : last, step);
  }
  if (shape.countAt) add(shape.countAt + 1, shape.countAt + Number(command[shape.countAt]), 1);
  if (shape.streams) {
    const at = streamOptionAt(command, "STREAMS");
    if (at === undefined) return undefined;
    add(at + 1, at + (command.length - at) / 2, 1);
  }
  return positions;
}

/** Whether a script's call names no key but its first argument. */
export function hasOneKey(name: string, hasMoreWords: boolean): boolean {
  const shape = SHAPES.get(name);
  if (!shape?.range || shape.countAt || !DATA_SHAPES.includes(shape)) return false;
  const [first, last] = shape.range;
  return first === 1 && (last === 1 || (last === -1 && !hasMoreWords));
}
