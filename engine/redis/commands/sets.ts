import type { Call } from "../call.ts";
import { ErrorReply, SYNTAX, UnsupportedCommandError } from "../errors.ts";
import { atLeast, integer } from "../numbers.ts";
import { inSetOrder } from "../stored.ts";
import { exactly, type Family, from } from "./definition.ts";
import { cardinalityLimit } from "./sorted-combinations.ts";

type Members = ReadonlySet<string>;
type Combine = (sets: readonly Members[]) => Iterable<string>;

const MAX_DRAWS = 10_000;
const EMPTY: Members = new Set();
const setAt = (call: Call, key: string) => call.read(key, "set") ?? EMPTY;

function add(call: Call, key: string, ...members: string[]): number {
  const fresh = new Set(members.filter((member) => !setAt(call, key).has(member)));
  for (const member of fresh) call.change(key, "set", (set) => set.add(member));
  return fresh.size;
}

function remove(call: Call, key: string, members: readonly string[]): number {
  if (!members.some((member) => setAt(call, key).has(member))) return 0;
  return call.change(key, "set", (set) => members.filter((member) => set.delete(member)).length);
}

/** Draws `count` members. With `repeating`, a member may be drawn again. */
function draw(call: Call, key: string, count: number, repeating: boolean): string[] {
  const members = inSetOrder(setAt(call, key));
  if (members.length === 0 || (!repeating && count >= members.length)) return members;
  if (count > MAX_DRAWS)
    throw new UnsupportedCommandError(`drawing more than ${MAX_DRAWS} members at random`);
  return Array.from({ length: count }, () => {
    const index = members.length > 1 ? call.environment.draw(members) : 0;
    return (repeating ? members[index] : members.splice(index, 1)[0]) as string;
  });
}

const drawing = (name: "SPOP" | "SRANDMEMBER") =>
  from(1, (call, key, ...rest) => {
    if (rest.length > 1) throw SYNTAX;
    const [text = "1"] = rest;
    const count = name === "SPOP" ? atLeast(0, text) : integer(text);
    const members = draw(call, key, Math.abs(count), count < 0);
    if (name === "SPOP") remove(call, key, members);
    return rest.length ? members : (members[0] ?? null);
  });

const union: Combine = (sets) => new Set(sets.flatMap((set) => [...set]));
const intersection: Combine = ([first = EMPTY, ...rest]) =>
  [...first].filter((member) => rest.every((set) => set.has(member)));
const difference: Combine = ([first = EMPTY, ...rest]) =>
  [...first].filter((member) => !rest.some((set) => set.has(member)));

const combining = (combine: Combine) =>
  from(1, (call, ...keys) => inSetOrder(combine(keys.map((key) => setAt(call, key)))));

const storing = (combine: Combine) =>
  from(2, (call, target, ...keys) => {
    const data = new Set(combine(keys.map((key) => setAt(call, key))));
    call.put(target, { type: "set", data });
    return data.size;
  });

export const sets: Family = {
  SADD: from(2, add),
  SREM: from(2, (call, key, ...members) => remove(call, key, members)),
  SCARD: exactly(1, (call, key) => setAt(call, key).size),
  SMEMBERS: exactly(1, (call, key) => inSetOrder(setAt(call, key))),
  SISMEMBER: exactly(2, (call, key, member) => Number(setAt(call, key).has(member))),
  SMISMEMBER: from(2, (call, key, ...members) =>
    members.map((member) => Number(setAt(call, key).has(member))),
  ),
  SMOVE: exactly(3, (call, source, target, member) => {
    if (!call.entry(source)) return 0;
    setAt(call, target);
    if (!setAt(call, source).has(member)) return 0;
    if (source !== target) {
      remove(call, source, [member]);
      add(call, target, member);
    }
    return 1;
  }),
  SPOP: drawing("SPOP"),
  SRANDMEMBER: drawing("SRANDMEMBER"),
  SUNION: combining(union),
  SINTER: combining(intersection),
  SDIFF: combining(difference),
  SINTERCARD: from(2, (call, numKeys, ...args) => {
    const count = atLeast(1, numKeys, "ERR numkeys should be greater than 0");
    if (count > args.length) throw new ErrorReply("ERR Number of keys can't be greater than number of args");
    const limit = cardinalityLimit(args.slice(count));
    return Math.min(limit, [...intersection(args.slice(0, count).map((key) => setAt(call, key)))].length);
  }),
  SUNIONSTORE: storing(union),
  SINTERSTORE: storing(intersection),
  SDIFFSTORE: storing(difference),
};
