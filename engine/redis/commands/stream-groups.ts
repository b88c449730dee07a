import { type Answer, OK } from "../answer.ts";
import { compareBytes } from "../bytes.ts";
import type { Call } from "../call.ts";
import { ErrorReply, NO_SUCH_KEY } from "../errors.ts";
import { integer } from "../numbers.ts";
import { formatId, type Group, type Stream, type StreamId } from "../stream.ts";
import { exactly, type Family, from } from "./definition.ts";
import { parseId } from "./stream-ids.ts";

const NO_STREAM = new ErrorReply(
  "ERR The XGROUP subcommand requires the key to exist. Note that for CREATE you may want to use the MKSTREAM option to create an empty stream automatically.",
);

/** Changes an existing group in place. */
export function changeGroup<R>(call: Call, key: string, name: string, edit: (group: Group) => R): R {
  return call.change(key, "stream", ({ groups }) => edit(groups.get(name) as Group));
}

/** Whether an entry from `id` on may have been deleted, which spoils counting. */
export function hasGapFrom({ entries, maxDeletedId }: Stream, id: StreamId): boolean {
  return maxDeletedId !== 0n && (entries[0]?.[0] ?? maxDeletedId + 1n) <= maxDeletedId && id <= maxDeletedId;
}

/** How many entries were ever added up to `id`, or null where Redis cannot tell. */
export function entriesUpTo(stream: Stream, id: StreamId): number | null {
  const { entries, entriesAdded, lastId, maxDeletedId } = stream;
  const firstId = entries[0]?.[0];
  if (entriesAdded === 0 || id === lastId || (firstId === undefined && id < lastId)) return entriesAdded;
  if (firstId === undefined || id > firstId || (maxDeletedId !== 0n && maxDeletedId >= firstId)) return null;
  return entriesAdded - entries.length + Number(id === firstId);
}

function existing(call: Call, key: string, name?: string): Stream {
  const stream = call.read(key, "stream");
  if (!stream) throw NO_STREAM;
  if (name !== undefined && !stream.groups.has(name))
    throw new ErrorReply(`NOGROUP No such consumer group '${name}' for key name '${key}'`);
  return stream;
}

function parseOptions(subcommand: "CREATE" | "SETID", words: readonly string[]) {
  const options = { create: false, entriesRead: null as number | null };
  for (let at = 0; at < words.length; at++) {
    const word = words[at]?.toUpperCase();
    if (word === "MKSTREAM" && subcommand === "CREATE") options.create = true;
    else if (word === "ENTRIESREAD" && at + 1 < words.length) {
      const count = integer(words[++at] ?? "");
      if (count < -1) throw new ErrorReply("ERR value for ENTRIESREAD must be positive or -1");
      options.entriesRead = count < 0 ? null : count;
    } else {
      throw new ErrorReply(
        `ERR unknown subcommand or wrong number of arguments for '${subcommand}'. Try XGROUP HELP.`,
      );
    }
  }
  return options;
}

const positionIn = (stream: Stream | undefined, id: string) =>
  id === "$" ? (stream?.lastId ?? 0n) : parseId(id);

function describeGroup(
  stream: Stream,
  name: string,
  { consumers, pending, lastDelivered, entriesRead }: Group,
): Answer {
  const counted = entriesRead !== null && stream.entriesAdded > 0 && !hasGapFrom(stream, lastDelivered);
  const read = counted ? entriesRead : entriesUpTo(stream, lastDelivered);
  return Object.entries({
    name,
    consumers: consumers.size,
    pending: pending.size,
    "last-delivered-id": formatId(lastDelivered),
    "entries-read": entriesRead,
    lag: read === null ? null : stream.entriesAdded - read,
  }).flat();
}

export const streamGroups: Family = {
  "XGROUP CREATE": from(3, (call, key, name, id, ...words) => {
    const { create, entriesRead } = parseOptions("CREATE", words);
    const stream = create ? call.read(key, "stream") : existing(call, key);
    const group = {
      lastDelivered: positionIn(stream, id),
      entriesRead,
      consumers: new Set<string>(),
      pending: new Map(),
    };
    if (stream?.groups.has(name)) throw new ErrorReply("BUSYGROUP Consumer Group name already exists");
    call.change(key, "stream", ({ groups }) => groups.set(name, group));
    return OK;
  }),
  "XGROUP SETID": from(3, (call, key, name, id, ...words) => {
    const { entriesRead } = parseOptions("SETID", words);
    const lastDelivered = positionIn(existing(call, key, name), id);
    changeGroup(call, key, name, (group) => Object.assign(group, { lastDelivered, entriesRead }));
    return OK;
  }),
  "XGROUP DESTROY": exactly(2, (call, key, name) =>
    Number(
      existing(call, key).groups.has(name) && call.change(key, "stream", ({ groups }) => groups.delete(name)),
    ),
  ),
  "XGROUP CREATECONSUMER": exactly(3, (call, key, name, consumer) => {
    if (existing(call, key, name).groups.get(name)?.consumers.has(consumer)) return 0;
    changeGroup(call, key, name, ({ consumers }) => consumers.add(consumer));
    return 1;
  }),
  "XGROUP DELCONSUMER": exactly(3, (call, key, name, consumer) => {
    if (!existing(call, key, name).groups.get(name)?.consumers.has(consumer)) return 0;
    return changeGroup(call, key, name, ({ consumers, pending }) => {
      consumers.delete(consumer);
      return [...pending].filter(([id, delivery]) => delivery.consumer === consumer && pending.delete(id))
        .length;
    });
  }),
  "XINFO GROUPS": exactly(1, (call, key) => {
    const stream = call.read(key, "stream");
    if (!stream) throw NO_SUCH_KEY;
    const groups = [...stream.groups].sort(([a], [b]) => compareBytes(a, b));
    return groups.map(([name, group]) => describeGroup(stream, name, group));
  }),
};
