import type { Answer } from "../answer.ts";
import type { Call } from "../call.ts";
import { ErrorReply, SYNTAX, UnsupportedCommandError } from "../errors.ts";
import { integer } from "../numbers.ts";
import {
  entryAt,
  formatId,
  type Group,
  indexFrom,
  pendingInOrder,
  type Stream,
  type StreamId,
} from "../stream.ts";
import { timeoutInMs } from "./blocking.ts";
import { type Family, from } from "./definition.ts";
import { changeGroup, entriesUpTo, hasGapFrom } from "./stream-groups.ts";
import { entryAnswer, parseId } from "./stream-ids.ts";

function parseRead(name: "XREAD" | "XREADGROUP", words: readonly string[]) {
  const read = {
    count: Infinity,
    blocks: false,
    acknowledges: true,
    group: "",
    consumer: undefined as string | undefined,
  };
  for (let at = 0; at < words.length; at++) {
    const word = words[at]?.toUpperCase();
    const left = words.length - at - 1;
    if ((word === "GROUP" || word === "NOACK") && name === "XREAD")
      throw new ErrorReply(
        `ERR The ${word} option is only supported by XREADGROUP. You called XREAD instead.`,
      );
    if (word === "CLAIM") throw new UnsupportedCommandError(`${name} … CLAIM`);
    if (word === "BLOCK" && left > 0) read.blocks = timeoutInMs(words[++at]) >= 0;
    else if (word === "COUNT" && left > 0) read.count = Math.max(0, integer(words[++at] ?? "")) || Infinity;
    else if (word === "GROUP" && left > 1) [read.group, read.consumer] = [words[++at] ?? "", words[++at]];
    else if (word === "NOACK") read.acknowledges = false;
    else if (word === "STREAMS" && left > 0) {
      if (left % 2) {
        throw new ErrorReply(
          `ERR Unbalanced '${name.toLowerCase()}' list of streams: for each stream key an ID or '${name === "XREAD" ? "$" : ">"}' must be specified.`,
        );
      }
      return { ...read, keys: words.slice(at + 1, -left / 2), ids: words.slice(-left / 2) };
    } else break;
  }
  throw SYNTAX;
}

function entriesAfter(stream: Stream, id: StreamId, count: number) {
  const first = indexFrom(stream, id + 1n);
  return stream.entries.slice(first, first + count);
}

/** The ID after which XREAD reads. "$" stands for what is added from now on, and "+" for the last entry. */
function readingAfter(stream: Stream | undefined, id = ""): StreamId {
  if (id === ">") {
    throw new ErrorReply(
      "ERR The > ID can be specified only when calling XREADGROUP using the GROUP <group> <consumer> option.",
    );
  }
  const last = id === "+" ? stream?.entries.at(-1) : undefined;
  return last ? last[0] - 1n : id === "$" || id === "+" ? (stream?.lastId ?? 0n) : parseId(id);
}

function read(call: Call, ...words: string[]): Answer {
  const { keys, ids, count, blocks } = parseRead("XREAD", words);
  const after = keys.map((key, at) => readingAfter(call.read(key, "stream"), ids[at]));
  const found = keys.flatMap((key, at) => {
    const stream = call.read(key, "stream");
    const entries = stream ? entriesAfter(stream, after[at] ?? 0n, count) : [];
    return entries.length > 0 ? [[key, entries.map(entryAnswer)]] : [];
  });
  if (found.length > 0) return found;
  // While the command waits, "$" keeps the meaning that it had on arrival.
  if (blocks) call.block("stream", keys, ["XREAD", ...words.slice(0, -ids.length), ...after.map(formatId)]);
  return null;
}

type GroupRead = ReturnType<typeof parseRead> & { readonly consumer: string };

function readNew(
  call: Call,
  key: string,
  stream: Stream,
  { group: name, consumer, count, acknowledges }: GroupRead,
) {
  const entries = entriesAfter(stream, stream.groups.get(name)?.lastDelivered ?? 0n, count);
  if (entries.length === 0) return undefined;
  call.readClock ||= acknowledges;
  changeGroup(call, key, name, (group) => {
    group.consumers.add(consumer);
    for (const [id] of entries) {
      const counted = group.entriesRead !== null && !hasGapFrom(stream, id);
      group.entriesRead = counted ? (group.entriesRead ?? 0) + 1 : entriesUpTo(stream, id);
      group.lastDelivered = id;
      if (acknowledges) group.pending.set(id, { consumer, at: call.db.now, count: 1 });
    }
  });
  return entries.map(entryAnswer);
}

/** Delivers the consumer's own pending entries again. One that has been deleted comes without its fields. */
function readHistory(
  call: Call,
  key: string,
  stream: Stream,
  { group: name, consumer, count }: GroupRead,
  after: StreamId,
) {
  const group = stream.groups.get(name) as Group;
  if (!group.consumers.has(consumer))
    changeGroup(call, key, name, ({ consumers }) => consumers.add(consumer));
  const own = pendingInOrder(group).filter(([id, delivery]) => id > after && delivery.consumer === consumer);
  return own.slice(0, count).map(([id, delivery]): Answer => {
    const entry = entryAt(stream, id);
    if (!entry) return [formatId(id), null];
    call.readClock = true;
    changeGroup(call, key, name, ({ pending }) =>
      pending.set(id, { consumer, at: call.db.now, count: delivery.count + 1 }),
    );
    return entryAnswer(entry);
  });
}

function readAsGroup(call: Call, ...words: string[]): Answer {
  const { consumer, ...options } = parseRead("XREADGROUP", words);
  if (consumer === undefined) throw new ErrorReply("ERR Missing GROUP option for XREADGROUP");
  const request = { ...options, consumer };
  const after = request.keys.map((key, at) => {
    if (!call.read(key, "stream")?.groups.has(request.group))
      throw new ErrorReply(
        `NOGROUP No such key '${key}' or consumer group '${request.group}' in XREADGROUP with GROUP option`,
      );
    if (request.ids[at] === "$") {
      throw new ErrorReply(
        "ERR The $ ID is meaningless in the context of XREADGROUP: you want to read the history of this consumer by specifying a proper ID, or use the > ID to get new messages. The $ ID would just return an empty result set.",
      );
    }
    return request.ids[at] === ">" ? undefined : parseId(request.ids[at]);
  });
  const found = request.keys.flatMap((key, at) => {
    const [stream, id] = [call.read(key, "stream") as Stream, after[at]];
    const entries =
      id === undefined ? readNew(call, key, stream, request) : readHistory(call, key, stream, request, id);
    return entries ? [[key, entries]] : [];
  });
  if (found.length > 0) return found;
  if (request.blocks) call.block("stream", request.keys);
  return null;
}

export const streamReads: Family = {
  XREAD: from(3, read),
  XREADGROUP: from(6, readAsGroup),
};
