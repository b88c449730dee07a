// The entries that a group has delivered and that nobody has acknowledged yet.
import type { Answer } from "../answer.ts";
import { compareBytes } from "../bytes.ts";
import type { Call } from "../call.ts";
import { ErrorReply, SYNTAX } from "../errors.ts";
import { atLeast, integer } from "../numbers.ts";
import {
  type Delivery,
  entryAt,
  formatId,
  type Group,
  pendingInOrder,
  type Stream,
  type StreamId,
} from "../stream.ts";
import { type Family, from } from "./definition.ts";
import { changeGroup } from "./stream-groups.ts";
import { entryAnswer, idOrUndefined, parseBound, parseId } from "./stream-ids.ts";

/** XAUTOCLAIM looks at up to this many entries for each one that it may claim. */
const ATTEMPTS_PER_CLAIM = 10;

function groupAt(call: Call, key: string, name: string): Group {
  const group = call.read(key, "stream")?.groups.get(name);
  if (!group) throw new ErrorReply(`NOGROUP No such key '${key}' or consumer group '${name}'`);
  return group;
}

function idleTime(call: Call, { at }: Delivery): number {
  call.readClock = true;
  return Math.max(0, call.db.now - at);
}

function acknowledge(call: Call, key: string, name: string, ...texts: string[]): number {
  const group = call.read(key, "stream")?.groups.get(name);
  if (!group) return 0;
  const ids = [...new Set(texts.map((text) => parseId(text)))].filter((id) => group.pending.has(id));
  for (const id of ids) changeGroup(call, key, name, ({ pending }) => pending.delete(id));
  return ids.length;
}

function summary(group: Group): Answer {
  const ids = pendingInOrder(group).map(([id]) => formatId(id));
  const counts = new Map<string, number>();
  for (const { consumer } of group.pending.values()) counts.set(consumer, (counts.get(consumer) ?? 0) + 1);
  const consumers = [...counts]
    .sort(([a], [b]) => compareBytes(a, b))
    .map(([name, count]) => [name, String(count)]);
  return [ids.length, ids[0] ?? null, ids.at(-1) ?? null, ids.length > 0 ? consumers : null];
}

function listPending(call: Call, key: string, name: string, ...words: string[]): Answer {
  if (words.length === 0) return summary(groupAt(call, key, name));
  if (words.length < 3 || words.length > 6) throw SYNTAX;
  const minIdle = words[0]?.toUpperCase() === "IDLE" ? integer(words.splice(0, 2)[1] ?? "") : 0;
  const [first = "", last = "", limit, owner] = words;
  if (limit === undefined) throw SYNTAX;
  const [count, start, end] = [
    Math.max(0, integer(limit)),
    parseBound(first, "start"),
    parseBound(last, "end"),
  ];
  return pendingInOrder(groupAt(call, key, name))
    .filter(([id, { consumer }]) => id >= start && id <= end && consumer === (owner ?? consumer))
    .filter(([, delivery]) => idleTime(call, delivery) >= minIdle)
    .slice(0, count)
    .map(([id, delivery]) => [formatId(id), delivery.consumer, idleTime(call, delivery), delivery.count]);
}

interface Claim {
  readonly key: string;
  readonly group: string;
  readonly consumer: string;
  readonly minIdle: number;
  justId?: boolean;
  force?: boolean;
  at?: number;
  count?: number;
}

/** Gives the entry if it was claimed. A pending entry that has been deleted from the stream is forgotten. */
function claimOne(call: Call, claim: Claim, id: StreamId): Answer | undefined {
  const { key, group, consumer, justId } = claim;
  const entry = entryAt(call.read(key, "stream") as Stream, id);
  const old = groupAt(call, key, group).pending.get(id);
  if (!entry && old) changeGroup(call, key, group, ({ pending }) => pending.delete(id));
  if (!entry || (old ? idleTime(call, old) < claim.minIdle : !claim.force)) return undefined;
  call.readClock = true;
  changeGroup(call, key, group, ({ consumers, pending }) => {
    consumers.add(consumer);
    pending.set(id, {
      consumer,
      at: claim.at ?? call.db.now,
      count: claim.count ?? (old?.count ?? 1) + Number(!justId),
    });
  });
  return justId ? formatId(id) : entryAnswer(entry);
}

const minIdleOf = (name: string, text: string) =>
  integer(text, new ErrorReply(`ERR Invalid min-idle-time argument for ${name}`));

function claimByIds(
  call: Call,
  key: string,
  group: string,
  consumer: string,
  idle: string,
  ...words: string[]
): Answer {
  const { lastDelivered } = groupAt(call, key, group);
  const claim: Claim = { key, group, consumer, minIdle: minIdleOf("XCLAIM", idle) };
  const idCount = [...words, ""].findIndex((word) => idOrUndefined(word) === undefined);
  let lastId = 0n;
  for (let at = idCount; at < words.length; at++) {
    const word = words[at]?.toUpperCase();
    const hasValue = at + 1 < words.length;
    const value = () =>
      integer(words[++at] ?? "", new ErrorReply(`ERR Invalid ${word} option argument for XCLAIM`));
    if (word === "FORCE") claim.force = true;
    else if (word === "JUSTID") claim.justId = true;
    else if (word === "IDLE" && hasValue) claim.at = call.db.now - value();
    else if (word === "TIME" && hasValue) claim.at = value();
    else if (word === "RETRYCOUNT" && hasValue) claim.count = value();
    else if (word === "LASTID" && hasValue) lastId = parseId(words[++at]);
    else throw new ErrorReply(`ERR Unrecognized XCLAIM option '${words[at]}'`);
  }
  if (claim.at !== undefined && (claim.at < 0 || claim.at > call.db.now)) claim.at = call.db.now;
  if (claim.count !== undefined && claim.count < 0) delete claim.count;
  if (lastId > lastDelivered) changeGroup(call, key, group, (changed) => (changed.lastDelivered = lastId));
  return words
    .slice(0, idCount)
    .map((text) => claimOne(call, claim, parseId(text)))
    .filter((answer) => answer !== undefined);
}

function claimIdle(
  call: Call,
  key: string,
  group: string,
  consumer: string,
  idle: string,
  first: string,
  ...words: string[]
): Answer {
  const claim: Claim = { key, group, consumer, minIdle: minIdleOf("XAUTOCLAIM", idle) };
  const start = parseBound(first, "start");
  let count = 100;
  for (let at = 0; at < words.length; at++) {
    const word = words[at]?.toUpperCase();
    if (word === "COUNT" && at + 1 < words.length)
      count = atLeast(1, words[++at] ?? "", "ERR COUNT must be > 0");
    else if (word === "JUSTID") claim.justId = true;
    else throw SYNTAX;
  }
  const ids = pendingInOrder(groupAt(call, key, group)).flatMap(([id]) => (id >= start ? id : []));
  const [claimed, deleted]: [Answer[], string[]] = [[], []];
  let next = 0;
  for (const id of ids.slice(0, count * ATTEMPTS_PER_CLAIM)) {
    if (claimed.length + deleted.length === count) break;
    next++;
    const answer = claimOne(call, claim, id);
    if (answer !== undefined) claimed.push(answer);
    else if (!groupAt(call, key, group).pending.has(id)) deleted.push(formatId(id));
  }
  return [formatId(ids[next] ?? 0n), claimed, deleted];
}

export const streamPending: Family = {
  XACK: from(3, acknowledge),
  XPENDING: from(2, listPending),
  XCLAIM: from(5, claimByIds),
  XAUTOCLAIM: from(5, claimIdle),
};
