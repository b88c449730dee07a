/**
 * A replay skips the time between events, except where it must pass for keys to expire in their recorded order.
 * Whatever is skipped is margin: the less time passes, the less a slow machine can make a key expire early.
 */
import type { CommandEvent, TraceEvent } from "../../engine/trace/event.ts";
import { lockId } from "../../engine/trace/ownership.ts";

interface Lease {
  readonly ttl: number;
  /** On the trace's clock. */
  readonly deadline: number;
  /** Whether the trace has it run out. */
  expires: boolean;
}

/** How long a new lease should outlive the one that expires before it, if there is room. */
const MARGIN_MS = 100;
/** How long a key still lives after its TTL has been shortened. */
const SKIP_MARGIN_MS = 1000;

export class Leases {
  /** By event and key: the lease that a write starts, or undefined if the write ends one. */
  private readonly changes = new Map<TraceEvent, Map<string, Lease | undefined>>();
  /** By key, with deadlines by `performance.now`. */
  private readonly running = new Map<string, Lease & { readonly realDeadline: number }>();

  constructor(events: readonly TraceEvent[]) {
    const current = new Map<string, Lease | undefined>();
    for (const event of events) {
      const changed = new Map<string, Lease | undefined>();
      if (event.kind === "expiry") {
        const lease = current.get(lockId(event.node, event.key));
        if (lease) lease.expires = true;
        changed.set(lockId(event.node, event.key), undefined);
      } else if ("writes" in event) {
        for (const { key, ttl } of event.writes) {
          const id = lockId(event.node, key);
          const lease = ttl === null ? undefined : { ttl, deadline: event.at + ttl, expires: false };
          if (lease?.deadline !== current.get(id)?.deadline) changed.set(id, lease);
        }
      }
      for (const [id, lease] of changed) current.set(id, lease);
      if (changed.size > 0) this.changes.set(event, changed);
    }
  }

  /** How long to wait before the command, so that a lease it begins ends after those that should end first. */
  delayBefore(event: CommandEvent): number {
    const changed = this.changes.get(event);
    const ttl = Math.min(...[...(changed?.values() ?? [])].flatMap((lease) => lease?.ttl ?? []));
    if (!changed || ttl === Number.POSITIVE_INFINITY) return 0;
    let delay = 0;
    for (const [id, { deadline, realDeadline, expires }] of this.running) {
      const left = deadline - event.at;
      if (!expires || changed.has(id) || left >= ttl) continue;
      delay = Math.max(
        delay,
        realDeadline - performance.now() - Math.min(left, Math.max(ttl - MARGIN_MS, left / 2)),
      );
    }
    return delay;
  }

  /** To be called just before the event is carried out. */
  begin(event: TraceEvent): void {
    for (const [id, lease] of this.changes.get(event) ?? []) {
      if (lease) this.running.set(id, { ...lease, realDeadline: performance.now() + lease.ttl });
      else this.running.delete(id);
    }
  }

  /**
   * Takes a long stretch of the trace's time off every lease, as far as each keeps a margin. Gives the
   * milliseconds by which the caller must shorten the keys' TTLs.
   */
  skip(ms: number): number {
    const leases = [...this.running];
    const soonest = Math.min(...leases.map(([, { realDeadline }]) => realDeadline)) - performance.now();
    const skipped = leases.length > 0 ? Math.max(Math.floor(Math.min(ms, soonest - SKIP_MARGIN_MS)), 0) : 0;
    for (const [id, lease] of leases)
      this.running.set(id, { ...lease, realDeadline: lease.realDeadline - skipped });
    return skipped;
  }

  /** The earliest that one of these keys, alive in the trace, may really expire. */
  soonest(node: number, keys: readonly string[]): number {
    return Math.min(
      ...keys.map((key) => this.running.get(lockId(node, key))?.realDeadline ?? Number.POSITIVE_INFINITY),
    );
  }
}
