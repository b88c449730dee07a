import { type Answer, OK } from "../answer.ts";
import type { Call } from "../call.ts";
import { ErrorReply, NO_SUCH_KEY, SYNTAX, wrongArity } from "../errors.ts";
import { atLeast, integer, sliceBounds } from "../numbers.ts";
import { firstReady } from "./blocking.ts";
import { exactly, type Family, from } from "./definition.ts";
import { multiPop } from "./multi-pop.ts";

type End = "LEFT" | "RIGHT";

function endOf(word: string): End {
  const end = word.toUpperCase();
  if (end !== "LEFT" && end !== "RIGHT") throw SYNTAX;
  return end;
}

const lengthOf = (call: Call, key: string) => call.read(key, "list")?.length ?? 0;
const itemsOf = (call: Call, key: string) => call.read(key, "list")?.toArray() ?? [];

function push(call: Call, key: string, end: End, items: readonly string[]): number {
  return call.change(key, "list", (list) => {
    for (const item of items) list[end === "LEFT" ? "unshift" : "push"](item);
    return list.length;
  });
}

function take(call: Call, key: string, end: End): string {
  return call.change(key, "list", (list) => (end === "LEFT" ? list.shift() : list.pop()) as string);
}

function takeUpTo(call: Call, key: string, end: End, count: number): string[] {
  return Array.from({ length: Math.min(count, lengthOf(call, key)) }, () => take(call, key, end));
}

function replaceItems(call: Call, key: string, items: readonly string[]): void {
  call.change(key, "list", (list) => {
    list.clear();
    for (const item of items) list.push(item);
  });
}

function move(call: Call, source: string, target: string, out: End, into: End): Answer {
  const item = call.read(source, "list")?.peekAt(out === "LEFT" ? 0 : -1);
  if (item === undefined) return null;
  // Pushing first keeps a list that is rotated onto itself alive, with its TTL.
  push(call, target, into, [item]);
  take(call, source, out);
  return item;
}

function blockingMove(
  call: Call,
  source: string,
  target: string,
  out: End,
  into: End,
  timeout: string,
): Answer {
  firstReady(call, "list", [source], timeout);
  return move(call, source, target, out, into);
}

const pushing = (end: End) => from(2, (call, key, ...items) => push(call, key, end, items));
const pushingIfExists = (end: End) =>
  from(2, (call, key, ...items) => lengthOf(call, key) && push(call, key, end, items));

const popping = (name: string, end: End) =>
  from(1, (call, key, ...rest) => {
    if (rest.length > 1) throw wrongArity(name);
    const count = rest[0] === undefined ? undefined : atLeast(0, rest[0]);
    if (!lengthOf(call, key)) return null;
    return count === undefined ? take(call, key, end) : takeUpTo(call, key, end, count);
  });

const blockingPop = (end: End) =>
  from(2, (call, ...args) => {
    const key = firstReady(call, "list", args.slice(0, -1), args.at(-1));
    return key === undefined ? null : [key, take(call, key, end)];
  });

function positions(call: Call, key: string, item: string, ...words: string[]): Answer {
  let rank = 1;
  let count: number | undefined;
  let reach = 0;
  for (let i = 0; i < words.length; i += 2) {
    const [option, value] = [words[i]?.toUpperCase(), words[i + 1]];
    if (value === undefined) throw SYNTAX;
    if (option === "RANK") rank = integer(value);
    else if (option === "COUNT") count = atLeast(0, value, "ERR COUNT can't be negative");
    else if (option === "MAXLEN") reach = atLeast(0, value, "ERR MAXLEN can't be negative");
    else throw SYNTAX;
    if (rank === 0) {
      throw new ErrorReply(
        "ERR RANK can't be zero: use 1 to start from the first match, 2 from the second ... or use negative to start from the end of the list",
      );
    }
  }
  const items = itemsOf(call, key);
  const visited = (rank > 0 ? [...items.keys()] : [...items.keys()].reverse()).slice(0, reach || undefined);
  const found = visited.filter((i) => items[i] === item).slice(Math.abs(rank) - 1);
  return count === undefined ? (found[0] ?? null) : found.slice(0, count || undefined);
}

const [LMPOP, BLMPOP] = multiPop("list", ["LEFT", "RIGHT"], takeUpTo);

export const lists: Family = {
  LPUSH: pushing("LEFT"),
  RPUSH: pushing("RIGHT"),
  LPUSHX: pushingIfExists("LEFT"),
  RPUSHX: pushingIfExists("RIGHT"),
  LPOP: popping("lpop", "LEFT"),
  RPOP: popping("rpop", "RIGHT"),
  BLPOP: blockingPop("LEFT"),
  BRPOP: blockingPop("RIGHT"),
  LMPOP,
  BLMPOP,
  LMOVE: exactly(4, (call, source, target, out, into) => move(call, source, target, endOf(out), endOf(into))),
  RPOPLPUSH: exactly(2, (call, source, target) => move(call, source, target, "RIGHT", "LEFT")),
  BLMOVE: exactly(5, (call, source, target, out, into, timeout) =>
    blockingMove(call, source, target, endOf(out), endOf(into), timeout),
  ),
  BRPOPLPUSH: exactly(3, (call, source, target, timeout) =>
    blockingMove(call, source, target, "RIGHT", "LEFT", timeout),
  ),
  LLEN: exactly(1, lengthOf),
  LPOS: from(2, positions),
  LINDEX: exactly(2, (call, key, index) => {
    const length = lengthOf(call, key);
    if (!length || Math.abs(integer(index)) > length) return null;
    return call.read(key, "list")?.peekAt(integer(index)) ?? null;
  }),
  LRANGE: exactly(3, (call, key, start, stop) => {
    const [first, end] = sliceBounds(integer(start), integer(stop), lengthOf(call, key));
    const list = call.read(key, "list");
    return Array.from({ length: end - first }, (_, i) => list?.peekAt(first + i) ?? null);
  }),
  LSET: exactly(3, (call, key, index, item) => {
    const length = lengthOf(call, key);
    if (!length) throw NO_SUCH_KEY;
    const at = integer(index);
    if (at < -length || at >= length) throw new ErrorReply("ERR index out of range");
    call.change(key, "list", (list) => list.splice((at + length) % length, 1, item));
    return OK;
  }),
  LTRIM: exactly(3, (call, key, start, stop) => {
    const [first, end] = sliceBounds(integer(start), integer(stop), lengthOf(call, key));
    if (!lengthOf(call, key)) return OK;
    call.change(key, "list", (list) => {
      while (list.length > end) list.pop();
      while (list.length > end - first) list.shift();
    });
    return OK;
  }),
  LREM: exactly(3, (call, key, count, item) => {
    const limit = integer(count);
    const items = itemsOf(call, key);
    const matches = [...items.keys()].filter((i) => items[i] === item);
    const gone = new Set(limit > 0 ? matches.slice(0, limit) : matches.slice(limit));
    if (gone.size)
      replaceItems(
        call,
        key,
        items.filter((_, i) => !gone.has(i)),
      );
    return gone.size;
  }),
  LINSERT: exactly(4, (call, key, side, pivot, item) => {
    const offset = ["BEFORE", "AFTER"].indexOf(side.toUpperCase());
    if (offset < 0) throw SYNTAX;
    const items = itemsOf(call, key);
    const at = items.indexOf(pivot);
    if (at < 0) return items.length ? -1 : 0;
    replaceItems(call, key, items.toSpliced(at + offset, 0, item));
    return items.length + 1;
  }),
};
