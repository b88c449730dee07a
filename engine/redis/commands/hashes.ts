import { OK } from "../answer.ts";
import { byteLength } from "../bytes.ts";
import type { Call } from "../call.ts";
import { ErrorReply } from "../errors.ts";
import { addLongDoubles } from "../long-double.ts";
import { addInt64, float, int64 } from "../numbers.ts";
import { exactly, type Family, from, pairsOf } from "./definition.ts";

const EMPTY: ReadonlyMap<string, string> = new Map();
const hashAt = (call: Call, key: string) => call.read(key, "hash") ?? EMPTY;

/** Gives the number of new fields. The fields keep any TTL of their own. */
function updateFields(call: Call, key: string, pairs: readonly [string, string][]): number {
  return call.change(key, "hash", (hash) => {
    const before = hash.size;
    for (const [field, value] of pairs) hash.set(field, value);
    return hash.size - before;
  });
}

function setFields(call: Call, key: string, pairs: readonly [string, string][]): number {
  const added = updateFields(call, key, pairs);
  for (const [field] of pairs) call.expireField(key, field, Infinity);
  return added;
}

export function deleteFields(call: Call, key: string, ...fields: string[]): number {
  if (!fields.some((field) => hashAt(call, key).has(field))) return 0;
  for (const field of fields) call.expireField(key, field, Infinity);
  return call.change(key, "hash", (hash) => fields.filter((field) => hash.delete(field)).length);
}

export const hashes: Family = {
  HSET: from(3, (call, key, ...args) => setFields(call, key, pairsOf("hset", args))),
  HMSET: from(3, (call, key, ...args) => {
    setFields(call, key, pairsOf("hmset", args));
    return OK;
  }),
  HSETNX: exactly(3, (call, key, field, value) =>
    hashAt(call, key).has(field) ? 0 : setFields(call, key, [[field, value]]),
  ),
  HGET: exactly(2, (call, key, field) => hashAt(call, key).get(field) ?? null),
  HMGET: from(2, (call, key, ...fields) => fields.map((field) => hashAt(call, key).get(field) ?? null)),
  HGETALL: exactly(1, (call, key) => [...hashAt(call, key)].flat()),
  HKEYS: exactly(1, (call, key) => [...hashAt(call, key).keys()]),
  HVALS: exactly(1, (call, key) => [...hashAt(call, key).values()]),
  HLEN: exactly(1, (call, key) => hashAt(call, key).size),
  HEXISTS: exactly(2, (call, key, field) => Number(hashAt(call, key).has(field))),
  HSTRLEN: exactly(2, (call, key, field) => byteLength(hashAt(call, key).get(field) ?? "")),
  HDEL: from(2, deleteFields),
  HINCRBY: exactly(3, (call, key, field, by) => {
    const step = int64(by);
    const old = int64(
      hashAt(call, key).get(field) ?? "0",
      new ErrorReply("ERR hash value is not an integer"),
    );
    const sum = addInt64(old, step);
    updateFields(call, key, [[field, String(sum)]]);
    return sum;
  }),
  HINCRBYFLOAT: exactly(3, (call, key, field, by) => {
    if (!Number.isFinite(float(by))) throw new ErrorReply("ERR value is NaN or Infinity");
    const old = hashAt(call, key).get(field) ?? "0";
    float(old, new ErrorReply("ERR hash value is not a float"));
    const sum = addLongDoubles(old, by);
    updateFields(call, key, [[field, sum]]);
    return sum;
  }),
};
