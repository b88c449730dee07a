import { type Answer, OK } from "../answer.ts";
import type { Call } from "../call.ts";
import { ErrorReply, NO_SUCH_KEY, SYNTAX, UnsupportedCommandError, wrongArity } from "../errors.ts";
import { atLeast, integer } from "../numbers.ts";
import type { Command } from "../reply.ts";
import {
  entryAt,
  formatId,
  indexFrom,
  MAX_ID,
  MAX_PART,
  type Stream,
  type StreamId,
  streamId,
} from "../stream.ts";
import { exactly, type Family, from } from "./definition.ts";
import { entryAnswer, parseBound, parseId } from "./stream-ids.ts";

/** With "~", Redis trims only whole nodes, which by default hold up to this many entries. */
const NODE_ENTRIES = 100;
const NEWER_OPTION = /^(KEEPREF|DELREF|ACKED|IDMP|IDMPAUTO)$/;

interface Trimming {
  /** How many entries are surplus. */
  surplus?: (stream: Stream) => number;
  approximate?: boolean;
  limit?: number;
}

/** The options of XADD and XTRIM. `end` is the index of the first word that is none. */
function parseOptions(name: "XADD" | "XTRIM", words: readonly string[]) {
  const trimming: Trimming = {};
  let [create, end] = [true, 0];
  for (; end < words.length; end++) {
    const word = words[end]?.toUpperCase() ?? "";
    const hasValue = end + 1 < words.length;
    if (NEWER_OPTION.test(word)) throw new UnsupportedCommandError(`${name} … ${word}`);
    if ((word === "MAXLEN" || word === "MINID") && hasValue) {
      if (trimming.surplus)
        throw new ErrorReply(
          "ERR syntax error, MAXLEN and MINID options at the same time are not compatible",
        );
      if (/^[=~]$/.test(words[end + 1] ?? "") && end + 2 < words.length)
        trimming.approximate = words[++end] === "~";
      trimming.surplus = surplusBy(word, words[++end] ?? "");
    } else if (word === "LIMIT" && hasValue) {
      trimming.limit = integer(words[++end] ?? "");
      if (trimming.limit < 0) throw new ErrorReply("ERR The LIMIT argument must be >= 0.");
    } else if (word === "NOMKSTREAM" && name === "XADD") create = false;
    else if (name === "XADD") break;
    else throw SYNTAX;
  }
  if (trimming.limit && !trimming.surplus)
    throw new ErrorReply("ERR syntax error, LIMIT cannot be used without specifying a trimming strategy");
  if (name === "XTRIM" && !trimming.surplus)
    throw new ErrorReply("ERR syntax error, XTRIM must be called with a trimming strategy");
  if (trimming.limit !== undefined && !trimming.approximate)
    throw new ErrorReply("ERR syntax error, LIMIT cannot be used without the special ~ option");
  return { trimming, create, end };
}

function surplusBy(strategy: "MAXLEN" | "MINID", threshold: string): (stream: Stream) => number {
  if (strategy === "MINID") {
    const id = parseId(threshold);
    return (stream) => indexFrom(stream, id);
  }
  const length = integer(threshold);
  if (length < 0) throw new ErrorReply("ERR The MAXLEN argument must be >= 0.");
  return ({ entries }) => Math.max(0, entries.length - length);
}

function trim(
  call: Call,
  key: string,
  { surplus, approximate, limit = 100 * NODE_ENTRIES }: Trimming,
): number {
  const stream = call.read(key, "stream");
  let count = (stream && surplus?.(stream)) ?? 0;
  if (approximate) count = Math.min(count, limit || Infinity);
  if (approximate && count !== stream?.entries.length) count -= count % NODE_ENTRIES;
  if (count > 0) call.change(key, "stream", ({ entries }) => entries.splice(0, count));
  return count;
}

/** Where the ID stands in an XADD that Redis accepts. */
export function addedIdAt(command: Command): number {
  return 2 + parseOptions("XADD", command.slice(2)).end;
}

/** Redis reports a malformed ID before it looks at the key, so parsing and choosing are separate. */
function parseNewId(call: Call, text: string): (last: StreamId) => StreamId {
  if (text === "*") {
    call.readClock = true;
    const first = streamId(BigInt(Math.floor(call.db.now)), 0n);
    return (last) => (first > last ? first : last + 1n);
  }
  const id = parseId(text.replace(/^(\d+)-\*$/, "$1"));
  if (!text.endsWith("*")) return () => id;
  return (last) => (last >= id && last < id + MAX_PART ? last + 1n : id);
}

function add(call: Call, key: string, ...words: string[]): Answer {
  const { trimming, create, end } = parseOptions("XADD", words);
  const [text = "*", ...fields] = words.slice(end);
  const next = parseNewId(call, text);
  if (fields.length === 0 || fields.length % 2) throw wrongArity("xadd");
  if (next(0n) === 0n) throw new ErrorReply("ERR The ID specified in XADD must be greater than 0-0");
  const last = call.read(key, "stream")?.lastId;
  if (last === undefined && !create) return null;
  if (last === MAX_ID)
    throw new ErrorReply("ERR The stream has exhausted the last possible ID, unable to add more items");
  const id = next(last ?? 0n);
  if (id <= (last ?? 0n))
    throw new ErrorReply("ERR The ID specified in XADD is equal or smaller than the target stream top item");
  call.change(key, "stream", (stream) => {
    stream.entries.push([id, fields]);
    stream.lastId = id;
    stream.entriesAdded++;
  });
  trim(call, key, trimming);
  return formatId(id);
}

const range = (reversed: boolean) =>
  from(3, (call, key, first, second, ...words) => {
    const start = parseBound(reversed ? second : first, "start");
    const end = parseBound(reversed ? first : second, "end");
    let count = Infinity;
    for (let at = 0; at < words.length; at += 2) {
      if (words[at]?.toUpperCase() !== "COUNT" || at + 1 === words.length) throw SYNTAX;
      count = integer(words[at + 1] ?? "");
    }
    const stream = call.read(key, "stream");
    if (!stream) return [];
    if (count <= 0) return null;
    const [low, high] = [indexFrom(stream, start), indexFrom(stream, end + 1n)];
    const entries = reversed
      ? stream.entries.slice(Math.max(low, high - count), high).reverse()
      : stream.entries.slice(low, Math.min(high, low + count));
    return entries.map(entryAnswer);
  });

function remove(call: Call, key: string, ...texts: string[]): number {
  const stream = call.read(key, "stream");
  if (!stream) return 0;
  const ids = [...new Set(texts.map((text) => parseId(text)))].filter((id) => entryAt(stream, id));
  for (const id of ids) {
    call.change(key, "stream", (changed) => {
      changed.entries.splice(indexFrom(changed, id), 1);
      if (id > changed.maxDeletedId) changed.maxDeletedId = id;
    });
  }
  return ids.length;
}

function setLastId(call: Call, key: string, text: string, ...words: string[]): Answer {
  const lastId = parseId(text);
  let [entriesAdded, maxDeletedId]: [number | undefined, StreamId] = [undefined, 0n];
  const smaller = (than: string) => new ErrorReply(`ERR The ID specified in XSETID is smaller than ${than}`);
  for (let at = 0; at < words.length; at += 2) {
    const [option, value] = [words[at]?.toUpperCase(), words[at + 1]];
    if (value === undefined) throw SYNTAX;
    if (option === "ENTRIESADDED") entriesAdded = atLeast(0, value, "ERR entries_added must be positive");
    else if (option === "MAXDELETEDID") maxDeletedId = parseId(value);
    else throw SYNTAX;
    if (lastId < maxDeletedId) throw smaller("the provided max_deleted_entry_id");
  }
  const stream = call.read(key, "stream");
  if (!stream) throw NO_SUCH_KEY;
  if (lastId < stream.maxDeletedId) throw smaller("current max_deleted_entry_id");
  if (lastId < (stream.entries.at(-1)?.[0] ?? 0n)) throw smaller("the target stream top item");
  if (stream.entries.length > (entriesAdded ?? Infinity))
    throw new ErrorReply(
      "ERR The entries_added specified in XSETID is smaller than the target stream length",
    );
  call.change(key, "stream", (changed) => {
    changed.lastId = lastId;
    changed.entriesAdded = entriesAdded ?? changed.entriesAdded;
    changed.maxDeletedId = maxDeletedId || changed.maxDeletedId;
  });
  return OK;
}

export const streams: Family = {
  XADD: from(4, add),
  XLEN: exactly(1, (call, key) => call.read(key, "stream")?.entries.length ?? 0),
  XRANGE: range(false),
  XREVRANGE: range(true),
  XDEL: from(2, remove),
  XTRIM: from(3, (call, key, ...words) => trim(call, key, parseOptions("XTRIM", words).trimming)),
  XSETID: from(2, setLastId),
};
