import type { Value } from "../trace/event.ts";

/** An entry's ID as one number: its milliseconds in the high 64 bits, and its sequence number in the low 64. */
export type StreamId = bigint;
export type StreamEntry = readonly [id: StreamId, fields: readonly string[]];

/** An entry that was delivered to a consumer and has not been acknowledged. */
export interface Delivery {
  readonly consumer: string;
  readonly at: number;
  readonly count: number;
}

export interface Group {
  lastDelivered: StreamId;
  /** How many entries it has read, where Redis can tell. */
  entriesRead: number | null;
  readonly consumers: Set<string>;
  readonly pending: Map<StreamId, Delivery>;
}

export interface Stream {
  /** In order of ID. */
  readonly entries: StreamEntry[];
  lastId: StreamId;
  entriesAdded: number;
  maxDeletedId: StreamId;
  readonly groups: Map<string, Group>;
}

type StreamValue = Extract<Value, { type: "stream" }>["value"];

export const MAX_PART = 2n ** 64n - 1n;
export const MAX_ID = 2n ** 128n - 1n;

export const streamId = (ms: bigint, sequence: bigint): StreamId => (ms << 64n) | sequence;
export const formatId = (id: StreamId): string => `${id >> 64n}-${id & MAX_PART}`;

export function newStream(): Stream {
  return { entries: [], lastId: 0n, entriesAdded: 0, maxDeletedId: 0n, groups: new Map() };
}

/** The index of the first entry whose ID is at least `id`, by binary search. */
export function indexFrom({ entries }: Stream, id: StreamId): number {
  let low = 0;
  for (let high = entries.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if ((entries[middle] as StreamEntry)[0] < id) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function entryAt(stream: Stream, id: StreamId): StreamEntry | undefined {
  const entry = stream.entries[indexFrom(stream, id)];
  return entry?.[0] === id ? entry : undefined;
}

export function pendingInOrder({ pending }: Group): [StreamId, Delivery][] {
  return [...pending].sort(([a], [b]) => (a < b ? -1 : 1));
}

export function streamToValue(stream: Stream): StreamValue {
  return {
    entries: stream.entries.map(([id, fields]) => [formatId(id), fields]),
    lastId: formatId(stream.lastId),
    entriesAdded: stream.entriesAdded,
    maxDeletedId: formatId(stream.maxDeletedId),
    groups: [...stream.groups].map(([name, group]) => ({
      name,
      lastDelivered: formatId(group.lastDelivered),
      entriesRead: group.entriesRead,
      consumers: [...group.consumers].sort(),
      pending: pendingInOrder(group).map(([id, delivery]) => ({ id: formatId(id), ...delivery })),
    })),
  };
}

export function streamFromValue(value: StreamValue, rename: (text: string) => string): Stream {
  const idOf = (text: string) => streamId(...(text.split("-").map(BigInt) as [bigint, bigint]));
  const groups = value.groups.map(
    ({ name, lastDelivered, entriesRead, consumers, pending }): [string, Group] => [
      rename(name),
      {
        lastDelivered: idOf(lastDelivered),
        entriesRead,
        consumers: new Set(consumers.map(rename)),
        pending: new Map(
          pending.map(({ id, consumer, at, count }) => [idOf(id), { consumer: rename(consumer), at, count }]),
        ),
      },
    ],
  );
  return {
    entries: value.entries.map(([id, fields]) => [idOf(id), fields.map(rename)]),
    lastId: idOf(value.lastId),
    entriesAdded: value.entriesAdded,
    maxDeletedId: idOf(value.maxDeletedId),
    groups: new Map(groups),
  };
}
