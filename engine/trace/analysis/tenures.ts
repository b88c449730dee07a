/**
 * Works out from Redis's keys who really owned each lock. A tenure is one thread's ownership of one lock
 * key, from taking it to losing it.
 */
import type { TraceEvent, Value } from "../event.ts";
import { isLock, ownershipChange } from "../ownership.ts";
import type { Trace } from "../trace.ts";
import type { Keyspace, KeyVersion } from "./keyspace.ts";

export type TenureEnd = "released" | "expired" | "jumped" | "failover" | "foreign-release" | "overwritten";

export interface Lease {
  readonly seq: number;
  readonly ttl: number | null;
  /** How many times the owner has taken a lock that counts its holds in a hash. */
  readonly holds: number;
}

export interface Tenure {
  readonly lock: string;
  readonly node: number;
  /** Absent where no thread took it. */
  readonly thread: number | undefined;
  readonly seq: number;
  /** The lease with which the lock was taken, then one for each renewal or change of its hold count. */
  readonly leases: Lease[];
  end?: { readonly seq: number; readonly how: TenureEnd };
}

/** Each lock key's tenures in order, by `lockId`. */
export type Tenures = ReadonlyMap<string, readonly Tenure[]>;

export const isLost = (tenure: Tenure) => tenure.end !== undefined && tenure.end.how !== "released";

export function tenuresOf({ subject, events }: Trace, { versions }: Keyspace): Tenures {
  const tenures = new Map<string, Tenure[]>();
  for (const [id, series] of versions) {
    if (series[0] && isLock(subject.locks, series[0].key)) tenures.set(id, follow(series, events));
  }
  return tenures;
}

function follow(versions: readonly KeyVersion[], events: readonly TraceEvent[]): Tenure[] {
  const tenures: Tenure[] = [];
  let before: KeyVersion | undefined;
  for (const version of versions) {
    const { key, node, seq, value, ttl } = version;
    const event = events[seq];
    const thread = event?.kind === "command" ? event.thread : undefined;
    const change = ownershipChange(before?.value ?? null, value);
    const held = before?.value ? tenures.at(-1) : undefined;
    if (held && change !== "none") {
      const jumped = events[before?.seq ?? -1]?.kind === "clock-jump" && before?.ttl === 0;
      held.end = { seq, how: endOf(held, event, change, jumped) };
    }
    if (change === "taken") tenures.push({ lock: key, node, thread, seq, leases: [] });
    if (value) tenures.at(-1)?.leases.push({ seq, ttl, holds: holdsIn(value) });
    before = version;
  }
  return tenures;
}

function endOf(held: Tenure, event: TraceEvent | undefined, change: string, jumped: boolean): TenureEnd {
  if (event?.kind === "failover") return "failover";
  if (event?.kind === "found") return "released";
  if (event?.kind !== "command") return jumped ? "jumped" : "expired";
  if (held.thread === undefined || held.thread === event.thread) return "released";
  return change === "taken" ? "overwritten" : "foreign-release";
}

function holdsIn(value: Value): number {
  return (value.type === "hash" && Number(value.value[0]?.[1])) || 1;
}
