import { isDeepStrictEqual } from "node:util";
import { isError, isList, type Reply } from "../../engine/redis/reply.ts";
import type { Exchange } from "../../engine/trace/event.ts";

export interface Expected extends Exchange {
  readonly inner?: readonly Exchange[] | undefined;
}

const TIME_LEFT = /^H?P?(TTL|EXPIRETIME)$/;
const UNORDERED = /^(SMEMBERS|SINTER|SUNION|SDIFF|HKEYS|HVALS|SPOP|SRANDMEMBER)$/;

const nameOf = ({ command }: Exchange) => command[0]?.toUpperCase() ?? "";
const isCount = (reply: Reply) => typeof reply === "number" && reply >= 0;

function alike(expected: Reply, actual: Reply, leaves: (expected: Reply, actual: Reply) => boolean): boolean {
  if (isList(expected) && isList(actual)) {
    return (
      expected.length === actual.length &&
      expected.every((part, at) => alike(part, actual[at] ?? null, leaves))
    );
  }
  // Redis releases word an error differently, but keep its code.
  if (isError(expected) && isError(actual))
    return expected.error.split(" ")[0] === actual.error.split(" ")[0];
  return isDeepStrictEqual(expected, actual) || leaves(expected, actual);
}

const withoutIdleTimes = (rows: readonly Reply[]) =>
  rows.map((row) => (isList(row) ? row.toSpliced(2, 1) : row));

function inGroups(list: readonly Reply[], size: number): string[] {
  return list.flatMap((_, at) => (at % size ? [] : JSON.stringify(list.slice(at, at + size)))).sort();
}

/**
 * Whether Redis's reply equals the model's, ignoring what may differ between two correct runs: the time, how
 * long a key has left (beyond −2, −1 or more), the order of a set or a hash, and the digits of a score.
 */
export function agrees(expected: Expected, actual: Reply): boolean {
  const { reply, inner = [] } = expected;
  if (reply === actual) return true;
  const name = nameOf(expected);
  if (name === "TIME") return isList(actual);
  if (isList(reply) && isList(actual)) {
    if (name === "EXEC" && inner.length === reply.length && reply.length === actual.length) {
      return inner.every(({ command }, at) =>
        agrees({ command, reply: reply[at] ?? null }, actual[at] ?? null),
      );
    }
    if (name === "XPENDING" && expected.command.length > 3)
      return isDeepStrictEqual(withoutIdleTimes(reply), withoutIdleTimes(actual));
    const group = name === "HGETALL" ? 2 : Number(UNORDERED.test(name));
    if (group > 0) return isDeepStrictEqual(inGroups(reply, group), inGroups(actual, group));
  }
  // A script may return a TTL that it read as its own reply.
  const timesLeft = [expected, ...inner]
    .filter((call) => TIME_LEFT.test(nameOf(call)))
    .flatMap((call) => call.reply);
  const hasScores = /^B?Z/.test(name);
  return alike(reply, actual, (one, other) =>
    typeof one === "string"
      ? hasScores && typeof other === "string" && /\d\.\d/.test(one) && Number(one) === Number(other)
      : isCount(one) && isCount(other) && timesLeft.includes(one),
  );
}
