import type { KeyWrite } from "../event.ts";
import { lockId } from "../ownership.ts";
import type { Trace } from "../trace.ts";
import { lastBefore, seriesOf } from "./series.ts";

/** A key from event `seq` until its next version. What `setup` left has a `seq` of −1. */
export interface KeyVersion extends KeyWrite {
  readonly node: number;
  readonly seq: number;
}

export interface Keyspace {
  /**
   * The time of each event. A live command's `at` is when it was sent, which can be earlier than that of a
   * command that Redis ran before it, so this takes the latest `at` so far.
   */
  readonly clock: readonly number[];
  readonly versions: ReadonlyMap<string, readonly KeyVersion[]>;
}

export function keyspaceOf({ initial, events }: Trace): Keyspace {
  const clock: number[] = [];
  const versions = new Map<string, KeyVersion[]>();
  const add = (node: number, seq: number, { key, value, ttl }: KeyWrite) =>
    seriesOf(versions, lockId(node, key)).push({ node, seq, key, value, ttl });

  for (const write of initial) add(write.node, -1, write);
  for (const event of events) {
    const { seq } = event;
    clock.push(Math.max(event.at, clock.at(-1) ?? 0));
    if ("writes" in event) for (const write of event.writes) add(event.node, seq, write);
    else if (event.kind === "expiry") add(event.node, seq, { key: event.key, value: null, ttl: null });
    else if (event.kind === "clock-jump") {
      for (const key of keysAt({ clock, versions }, seq)) {
        if (key.node !== event.node || key.ttl === null) continue;
        add(key.node, seq, { ...key, ttl: Math.max(0, key.ttl - event.ms) });
      }
    }
  }
  return { clock, versions };
}

/** What remains at `cursor` of a TTL that was `ttl` at event `seq`. */
function ttlAt(clock: readonly number[], { seq, ttl }: Pick<KeyVersion, "seq" | "ttl">, cursor: number) {
  return ttl === null ? null : Math.max(0, ttl - ((clock[cursor - 1] ?? 0) - (clock[seq] ?? 0)));
}

/** The keys that exist once `cursor` events have happened, in order of first appearance. */
export function keysAt({ clock, versions }: Keyspace, cursor: number): KeyVersion[] {
  const keys: KeyVersion[] = [];
  for (const series of versions.values()) {
    const version = lastBefore(series, cursor);
    if (version?.value) keys.push({ ...version, ttl: ttlAt(clock, version, cursor) });
  }
  return keys;
}
