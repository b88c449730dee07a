/** Judges one run from its events alone, so a live race and a chosen schedule are held to the same rules. */
import type { CommandEvent, EventOf, KeyWrite, TraceEvent, Value } from "./event.ts";
import { isLock, keyOfLock, lockId, ownershipChange, waitingCycle } from "./ownership.ts";
import type { Property } from "./property.ts";
import type { Ending, Subject, Trace, Verdict, Violation } from "./trace.ts";

const named = (thread: number) => `T${thread + 1}`;

class Judge {
  readonly violations = new Map<Property, Violation>();
  private readonly values = new Map<string, Value | null>();
  private readonly owners = new Map<string, number>();
  /** One entry for each `holding` or `waiting` call that a thread is inside. */
  private beliefs: EventOf<"belief">[] = [];
  private readonly blockedOn = new Map<number, readonly string[]>();

  constructor(private readonly subject: Subject) {}

  see(event: TraceEvent): void {
    if (event.kind === "command") this.seeCommand(event);
    else if (event.kind === "belief") this.seeBelief(event);
    else if (event.kind === "end") this.seeEnd(event);
    else if (event.kind === "pause" || event.kind === "gave-up") this.blockedOn.delete(event.thread);
    else if (event.kind === "expiry") this.reset(event.node, { key: event.key, value: null });
    else if ("writes" in event) for (const write of event.writes) this.reset(event.node, write);
  }

  /** A key changes by no thread's doing. */
  reset(node: number, { key, value }: Omit<KeyWrite, "ttl">): void {
    const id = lockId(node, key);
    if (ownershipChange(this.values.get(id) ?? null, value) !== "none") this.owners.delete(id);
    this.values.set(id, value);
  }

  report(property: Property, seq: number, threads: number[], message: string, lock?: string): void {
    if (this.violations.has(property)) return;
    const judged = this.subject.judgedBy.includes(property);
    this.violations.set(property, {
      property,
      message,
      judged,
      seq,
      threads,
      ...(lock !== undefined && { lock }),
    });
  }

  private seeCommand({ thread, node, seq, reads, writes, failedAttempt }: CommandEvent): void {
    for (const { key, value } of writes.filter((write) => isLock(this.subject.locks, write.key))) {
      const id = lockId(node, key);
      const owner = this.owners.get(id) ?? thread;
      const change = ownershipChange(this.values.get(id) ?? null, value);
      this.reset(node, { key, value });
      if (change === "taken") this.owners.set(id, thread);
      if (change === "released" && owner !== thread) {
        const message = `${named(thread)} released "${key}", which belonged to ${named(owner)}`;
        this.report("foreign-release", seq, [thread, owner], message, key);
      }
    }
    this.blockedOn.set(thread, failedAttempt ? reads.map((key) => lockId(node, key)) : []);
    this.lookForCycle(thread, seq);
  }

  private seeBelief(event: EventOf<"belief">): void {
    const { thread, lock, belief, seq } = event;
    const alike = (other: EventOf<"belief">) => other.belief === belief && other.lock === lock;
    if (!event.active) {
      const index = this.beliefs.findIndex((other) => alike(other) && other.thread === thread);
      if (index >= 0) this.beliefs.splice(index, 1);
      return;
    }
    const rival =
      belief === "holding" && this.beliefs.find((other) => alike(other) && other.thread !== thread);
    if (rival) {
      const message = `${named(thread)} and ${named(rival.thread)} were both inside "${lock}"`;
      this.report("two-holders", seq, [thread, rival.thread], message, lock);
    }
    this.beliefs.push(event);
    this.lookForCycle(thread, seq);
  }

  private seeEnd({ thread, seq, status, value, byFault }: EventOf<"end">): void {
    this.beliefs = this.beliefs.filter((belief) => belief.thread !== thread);
    this.blockedOn.delete(thread);
    if (status === "threw" && !byFault)
      this.report("error", seq, [thread], `${named(thread)} threw: ${value}`);
    if (status === "stuck") this.report("stuck", seq, [thread], `${named(thread)} can never finish`);
  }

  private awaited(thread: number): string[] {
    const hinted = this.beliefs.filter((other) => other.thread === thread && other.belief === "waiting");
    const locks = [...(this.blockedOn.get(thread) ?? []), ...hinted.map(({ lock }) => lockId(0, lock))];
    return locks.filter((id) => this.owners.has(id));
  }

  private lookForCycle(thread: number, seq: number): void {
    if (this.owners.size === 0 || this.violations.has("deadlock")) return;
    const cycle = waitingCycle(thread, (waiter) =>
      this.awaited(waiter).flatMap((id) => this.owners.get(id) ?? []),
    );
    if (!cycle) return;
    const lock = keyOfLock(this.awaited(thread)[0] ?? "");
    const message =
      cycle.length === 1
        ? `${named(thread)} waits for "${lock}", which it holds itself`
        : `${cycle.map(named).join(" and ")} each wait for a lock that another of them holds`;
    this.report("deadlock", seq, cycle, message, lock);
  }
}

/** The first violation of each property, in the order in which they happened. */
export function judge(
  subject: Subject,
  events: readonly TraceEvent[],
  ending: Ending | undefined,
  initial: Trace["initial"] = [],
): { readonly violations: Violation[]; readonly verdict: Verdict } {
  const seen = new Judge(subject);
  for (const write of initial) seen.reset(write.node, write);
  for (const event of events) seen.see(event);
  if (ending?.complaint !== undefined)
    seen.report("check", Math.max(events.length - 1, 0), [], ending.complaint);
  if (ending?.serialMismatch) {
    const { key, actual, serial, writers } = ending.serialMismatch;
    const message = `"${key}" ends ${actual === null ? "missing" : `as ${actual}`}, but running the threads that wrote one at a time leaves ${serial ?? "no such key"}`;
    seen.report("serial", Math.max(events.length - 1, 0), [...writers], message);
  }
  const violations = [...seen.violations.values()];
  const broken = violations.some(({ judged }) => judged);
  return { violations, verdict: broken ? "broken" : ending ? "holds" : "incomplete" };
}
