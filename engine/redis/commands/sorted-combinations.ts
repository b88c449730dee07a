import type { Call } from "../call.ts";
import { ErrorReply, SYNTAX } from "../errors.ts";
import { atLeast, float, integer } from "../numbers.ts";
import { type Scored, SortedSet } from "../sorted-set.ts";
import { type Family, from } from "./definition.ts";
import { withScores, zsetAt } from "./sorted-sets.ts";

type Operation = "union" | "inter" | "diff";
type Scores = ReadonlyMap<string, number>;

/** Infinities that cancel give 0, as in Redis. */
const orZero = (score: number) => (Number.isNaN(score) ? 0 : score);

const AGGREGATES: Readonly<Record<string, (a: number, b: number) => number>> = {
  SUM: (a, b) => orZero(a + b),
  COUNT: (a, b) => orZero(a + b),
  MIN: Math.min,
  MAX: Math.max,
};

/** A plain set counts as a sorted set whose scores are all 1. */
function scoresAt(call: Call, key: string): Scores {
  const stored = call.entry(key)?.stored;
  return new Map(
    stored?.type === "set" ? [...stored.data].map((member) => [member, 1]) : zsetAt(call, key).ranked,
  );
}

function inputsOf(
  call: Call,
  name: string,
  [numKeys = "", ...args]: readonly string[],
): [Scores[], string[]] {
  const count = integer(numKeys);
  if (count < 1) throw new ErrorReply(`ERR at least 1 input key is needed for '${name}' command`);
  if (count > args.length) throw SYNTAX;
  return [args.slice(0, count).map((key) => scoresAt(call, key)), args.slice(count)];
}

function parseOptions(operation: Operation, inputs: number, words: readonly string[], stores: boolean) {
  const options = { weights: [] as number[], aggregate: "SUM", scores: false };
  for (let at = 0; at < words.length; at++) {
    const word = words[at]?.toUpperCase();
    if (word === "WEIGHTS" && operation !== "diff" && at + inputs < words.length) {
      const error = new ErrorReply("ERR weight value is not a float");
      options.weights = words.slice(at + 1, at + 1 + inputs).map((weight) => float(weight, error));
      at += inputs;
    } else if (
      word === "AGGREGATE" &&
      operation !== "diff" &&
      AGGREGATES[words[at + 1]?.toUpperCase() ?? ""]
    ) {
      options.aggregate = words[++at]?.toUpperCase() ?? "";
    } else if (word === "WITHSCORES" && !stores) options.scores = true;
    else throw SYNTAX;
  }
  return options;
}

function combine(call: Call, operation: Operation, args: readonly string[], stores: boolean) {
  const [inputs, words] = inputsOf(call, `z${operation}${stores ? "store" : ""}`, args);
  const { weights, aggregate, scores } = parseOptions(operation, inputs.length, words, stores);
  const merge = AGGREGATES[aggregate] ?? Math.max;
  // Redis takes the smallest input first, and a sum of floats depends on the order.
  const weighted = inputs.map((input, at) => ({ input, weight: weights[at] ?? 1 }));
  const totals = new Map<string, number>();
  for (const { input, weight } of weighted.sort((a, b) => a.input.size - b.input.size)) {
    for (const [member, score] of input) {
      const [term, total] = [orZero((aggregate === "COUNT" ? 1 : score) * weight), totals.get(member)];
      totals.set(member, total === undefined ? term : merge(total, term));
    }
  }
  const belongs = ([member]: Scored) =>
    operation === "union" ||
    inputs.every((input, at) => input.has(member) === (operation === "inter" || at === 0));
  return { zset: new SortedSet([...totals].filter(belongs)), scores };
}

const combining = (operation: Operation) =>
  from(2, (call, ...args) => {
    const { zset, scores } = combine(call, operation, args, false);
    return scores ? withScores(zset.ranked) : zset.ranked.map(([member]) => member);
  });

const storing = (operation: Operation) =>
  from(3, (call, target, ...args) => {
    const { zset } = combine(call, operation, args, true);
    call.put(target, { type: "zset", data: zset });
    return zset.size;
  });

/** The LIMIT of SINTERCARD and ZINTERCARD. */
export function cardinalityLimit(words: readonly string[]): number {
  let limit = 0;
  for (let at = 0; at < words.length; at += 2) {
    if (words[at]?.toUpperCase() !== "LIMIT" || at + 1 === words.length) throw SYNTAX;
    limit = atLeast(0, words[at + 1] ?? "", "ERR LIMIT can't be negative");
  }
  return limit || Infinity;
}

export const sortedCombinations: Family = {
  ZUNION: combining("union"),
  ZINTER: combining("inter"),
  ZDIFF: combining("diff"),
  ZUNIONSTORE: storing("union"),
  ZINTERSTORE: storing("inter"),
  ZDIFFSTORE: storing("diff"),
  ZINTERCARD: from(2, (call, ...args) => {
    const [inputs, words] = inputsOf(call, "zintercard", args);
    const shared = [...(inputs[0]?.keys() ?? [])].filter((member) =>
      inputs.every((input) => input.has(member)),
    );
    return Math.min(shared.length, cardinalityLimit(words));
  }),
};
