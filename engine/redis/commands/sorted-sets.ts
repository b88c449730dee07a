import type { Answer } from "../answer.ts";
import type { Call } from "../call.ts";
import { ErrorReply, SYNTAX, wrongArity } from "../errors.ts";
import { atLeast, float, formatDouble } from "../numbers.ts";
import { type Scored, SortedSet } from "../sorted-set.ts";
import { firstReady } from "./blocking.ts";
import { exactly, type Family, from, pairsOf } from "./definition.ts";
import { multiPop } from "./multi-pop.ts";

const EMPTY = new SortedSet();

export const zsetAt = (call: Call, key: string): SortedSet => call.read(key, "zset") ?? EMPTY;

export const withScores = (members: readonly Scored[]): string[] =>
  members.flatMap(([member, score]) => [member, formatDouble(score)]);

function scoreOf(call: Call, key: string, member: string): Answer {
  const score = zsetAt(call, key).score(member);
  return score === undefined ? null : formatDouble(score);
}

function parseAdd(args: readonly string[]) {
  const firstScore = args.findIndex((word) => !/^(NX|XX|GT|LT|CH|INCR)$/i.test(word));
  if (firstScore < 0 || (args.length - firstScore) % 2) throw SYNTAX;
  const flags = new Set(args.slice(0, firstScore).map((word) => word.toUpperCase()));
  const pairs = pairsOf("zadd", args.slice(firstScore));
  if (flags.has("NX") && flags.has("XX")) {
    throw new ErrorReply("ERR XX and NX options at the same time are not compatible");
  }
  if (["GT", "LT", "NX"].filter((flag) => flags.has(flag)).length > 1) {
    throw new ErrorReply("ERR GT, LT, and/or NX options at the same time are not compatible");
  }
  if (flags.has("INCR") && pairs.length > 1) {
    throw new ErrorReply("ERR INCR option supports a single increment-element pair");
  }
  return { flags, members: pairs.map(([score, member]): Scored => [member, float(score)]) };
}

function add(call: Call, key: string, ...args: string[]): Answer {
  const { flags, members } = parseAdd(args);
  let counted = 0;
  let latest: string | null = null;
  for (const [member, given] of members) {
    const old = zsetAt(call, key).score(member);
    if (flags.has(old === undefined ? "XX" : "NX")) continue;
    const score = given + (flags.has("INCR") ? (old ?? 0) : 0);
    if (Number.isNaN(score)) throw new ErrorReply("ERR resulting score is not a number (NaN)");
    if (old !== undefined && ((flags.has("GT") && score <= old) || (flags.has("LT") && score >= old)))
      continue;
    latest = formatDouble(score);
    if (score === old) continue;
    call.change(key, "zset", (zset) => zset.set(member, score));
    if (old === undefined || flags.has("CH")) counted++;
  }
  return flags.has("INCR") ? latest : counted;
}

function pop(call: Call, key: string, highest: boolean, count: number): string[] {
  const { size } = zsetAt(call, key);
  const taken = Math.min(size, count);
  if (!taken) return [];
  return withScores(
    call.change(key, "zset", (zset) =>
      highest ? zset.removeRanks(size - taken, size).reverse() : zset.removeRanks(0, taken),
    ),
  );
}

const popping = (highest: boolean) =>
  from(1, (call, key, ...rest) => {
    if (rest.length > 1) throw SYNTAX;
    return pop(call, key, highest, atLeast(0, rest[0] ?? "1"));
  });

const blockingPop = (highest: boolean) =>
  from(2, (call, ...args) => {
    const key = firstReady(call, "zset", args.slice(0, -1), args.at(-1));
    return key === undefined ? null : [key, ...pop(call, key, highest, 1)];
  });

const [ZMPOP, BZMPOP] = multiPop("zset", ["MIN", "MAX"], (call, key, end, count) =>
  pairsOf("zmpop", pop(call, key, end === "MAX", count)),
);

const ranking = (name: string, reversed: boolean) =>
  from(2, (call, key, member, ...words) => {
    if (words.length > 1) throw wrongArity(name);
    if (words.length > 0 && words[0]?.toUpperCase() !== "WITHSCORE") throw SYNTAX;
    const zset = zsetAt(call, key);
    const fromLowest = zset.rank(member);
    if (fromLowest === undefined) return null;
    const rank = reversed ? zset.size - 1 - fromLowest : fromLowest;
    return words.length > 0 ? [rank, scoreOf(call, key, member)] : rank;
  });

export const sortedSets: Family = {
  ZADD: from(3, add),
  ZINCRBY: exactly(3, (call, key, by, member) => add(call, key, "INCR", by, member)),
  ZREM: from(2, (call, key, ...members) => {
    if (members.every((member) => zsetAt(call, key).score(member) === undefined)) return 0;
    return call.change(key, "zset", (zset) => members.filter((member) => zset.delete(member)).length);
  }),
  ZCARD: exactly(1, (call, key) => zsetAt(call, key).size),
  ZSCORE: exactly(2, scoreOf),
  ZMSCORE: from(2, (call, key, ...members) => members.map((member) => scoreOf(call, key, member))),
  ZRANK: ranking("zrank", false),
  ZREVRANK: ranking("zrevrank", true),
  ZPOPMIN: popping(false),
  ZPOPMAX: popping(true),
  ZMPOP,
  BZMPOP,
  BZPOPMIN: blockingPop(false),
  BZPOPMAX: blockingPop(true),
};
