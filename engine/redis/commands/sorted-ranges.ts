import { compareBytes } from "../bytes.ts";
import type { Call } from "../call.ts";
import { ErrorReply, SYNTAX, UnsupportedCommandError } from "../errors.ts";
import { float, integer, sliceBounds } from "../numbers.ts";
import { type Scored, SortedSet } from "../sorted-set.ts";
import { exactly, type Family, from } from "./definition.ts";
import { withScores, zsetAt } from "./sorted-sets.ts";

type By = "RANK" | "SCORE" | "LEX";
/** Gives the rank at which a range begins or ends in a sorted set. */
type Cut = (zset: SortedSet) => number;

function scoreCut(text: string, upper: boolean): Cut {
  const open = text.startsWith("(");
  const bound = float(text.slice(Number(open)) || "0", new ErrorReply("ERR min or max is not a float"));
  return (zset) => zset.countWhile(([, score]) => score < bound || (score === bound && open !== upper));
}

function lexCut(text: string, upper: boolean): Cut {
  if (!/^([+-]$|[[(])/.test(text)) throw new ErrorReply("ERR min or max not valid string range item");
  const bound = text.slice(1);
  return (zset) => {
    if (zset.ranked[0]?.[1] !== zset.ranked.at(-1)?.[1]) {
      throw new UnsupportedCommandError(
        "a range BYLEX over different scores",
        "Redis leaves its result unspecified",
      );
    }
    if (text === "-" || text === "+") return text === "-" ? 0 : zset.size;
    const open = text.startsWith("(");
    return zset.countWhile(([member]) => compareBytes(member, bound) < (open === upper ? 0 : 1));
  };
}

/** Redis reports a bad range before it looks at the key, so parsing and applying are separate. */
function parseRange(
  by: By,
  first: string,
  last: string,
  reversed = false,
): (zset: SortedSet) => [number, number] {
  if (by === "RANK") {
    const [start, stop] = [integer(first), integer(last)];
    return ({ size }) => {
      const [low, high] = sliceBounds(start, stop, size);
      return reversed ? [size - high, size - low] : [low, high];
    };
  }
  const cut = by === "SCORE" ? scoreCut : lexCut;
  const [low, high] = [cut(reversed ? last : first, false), cut(reversed ? first : last, true)];
  return (zset) => [low(zset), Math.max(low(zset), high(zset))];
}

function parseOptions(words: readonly string[], fixedBy?: By, fixedReversed?: boolean) {
  let [by, reversed, scores, offset, limit] = [fixedBy, fixedReversed, false, 0, -1];
  for (let i = 0; i < words.length; i++) {
    const word = words[i]?.toUpperCase();
    if (word === "WITHSCORES") scores = true;
    else if (word === "LIMIT" && i + 2 < words.length) {
      [offset, limit] = [integer(words[++i] ?? ""), integer(words[++i] ?? "")];
    } else if (word === "REV" && reversed === undefined) reversed = true;
    else if (word === "BYSCORE" && !by) by = "SCORE";
    else if (word === "BYLEX" && !by) by = "LEX";
    else throw SYNTAX;
  }
  by ??= "RANK";
  if (by === "RANK" && limit !== -1) {
    throw new ErrorReply(
      "ERR syntax error, LIMIT is only supported in combination with either BYSCORE or BYLEX",
    );
  }
  if (by === "LEX" && scores) {
    throw new ErrorReply("ERR syntax error, WITHSCORES not supported in combination with BYLEX");
  }
  return { by, reversed, scores, offset: by === "RANK" ? 0 : offset, limit: limit < 0 ? Infinity : limit };
}

type Options = ReturnType<typeof parseOptions>;

function membersIn(call: Call, key: string, first: string, last: string, options: Options): Scored[] {
  const { by, reversed, offset, limit } = options;
  const [low, high] = parseRange(by, first, last, reversed)(zsetAt(call, key));
  const count = Math.min(limit, high - low - offset);
  if (offset < 0 || count <= 0) return [];
  const start = reversed ? high - offset - count : low + offset;
  const members = zsetAt(call, key).ranked.slice(start, start + count);
  return reversed ? members.reverse() : members;
}

const reading = (fixedBy?: By, fixedReversed?: boolean) =>
  from(3, (call, key, first, last, ...words) => {
    const options = parseOptions(words, fixedBy, fixedReversed);
    const members = membersIn(call, key, first, last, options);
    return options.scores ? withScores(members) : members.map(([member]) => member);
  });

const storing = from(4, (call, target, key, first, last, ...words) => {
  if (words.some((word) => word.toUpperCase() === "WITHSCORES")) throw SYNTAX;
  const data = new SortedSet(membersIn(call, key, first, last, parseOptions(words)));
  call.put(target, { type: "zset", data });
  return data.size;
});

const counting = (by: By) =>
  exactly(3, (call, key, first, last) => {
    const [low, high] = parseRange(by, first, last)(zsetAt(call, key));
    return high - low;
  });

const removing = (by: By) =>
  exactly(3, (call, key, first, last) => {
    const [low, high] = parseRange(by, first, last)(zsetAt(call, key));
    if (high > low) call.change(key, "zset", (zset) => zset.removeRanks(low, high));
    return high - low;
  });

export const sortedRanges: Family = {
  ZRANGE: reading(),
  ZREVRANGE: reading("RANK", true),
  ZRANGEBYSCORE: reading("SCORE", false),
  ZREVRANGEBYSCORE: reading("SCORE", true),
  ZRANGEBYLEX: reading("LEX", false),
  ZREVRANGEBYLEX: reading("LEX", true),
  ZRANGESTORE: storing,
  ZCOUNT: counting("SCORE"),
  ZLEXCOUNT: counting("LEX"),
  ZREMRANGEBYRANK: removing("RANK"),
  ZREMRANGEBYSCORE: removing("SCORE"),
  ZREMRANGEBYLEX: removing("LEX"),
};
