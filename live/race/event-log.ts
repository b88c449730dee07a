import type { CommandEvent, TraceEvent } from "../../engine/trace/event.ts";
import { LiveError } from "../live-error.ts";

export const MAX_EVENTS = 100_000;
/**
 * Once all runs together hold this many events, the long runs are stopped. That bounds memory, and lets short
 * runs go on.
 */
export const MAX_EVENTS_IN_ALL = 200_000;
export const MAX_EVENTS_WHEN_FULL = 5000;
/**
 * The first events are sent soon, so that playback can start. Later ones can wait, since playback is slower
 * than the race, and each batch costs time in both the server and the page.
 */
const FIRST_BATCH_MS = 6;
const LATER_BATCHES_MS = 200;
const MAX_BATCH = 2000;

let eventsInAll = 0;

export type EventListener = (events: readonly TraceEvent[]) => void;

/** One try inside `retry`. */
export class Attempt {
  readonly began = performance.now();
  readonly events: CommandEvent[] = [];
  wrote = false;
  closed = false;
  /** Its result could change with no write by anyone: it read the clock, a random number or a key with a TTL. */
  dependsOnTime = false;
}

/**
 * A run's events. Each is passed to the listener once it is final. A command inside an attempt is final only
 * when it is known whether the attempt failed.
 */
export class EventLog {
  readonly events: TraceEvent[] = [];
  private readonly undecided = new Set<TraceEvent>();
  private passedOn = 0;
  private finished = false;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly onEvents?: EventListener,
    private readonly maxEvents = MAX_EVENTS,
  ) {}

  /** Its `seq` must be the number of events so far. */
  add(event: TraceEvent): void {
    if (this.events.length >= this.maxEvents) {
      throw new LiveError("too-many-events", `The run was stopped after ${this.maxEvents} events.`);
    }
    if (this.events.length >= MAX_EVENTS_WHEN_FULL && eventsInAll >= MAX_EVENTS_IN_ALL) {
      throw new LiveError("busy", "Too many long runs are in progress. Try again, or use fewer threads.");
    }
    this.events.push(event);
    if (!this.finished) eventsInAll++;
    this.schedule();
  }

  join(attempt: Attempt, event: CommandEvent): void {
    if (attempt.wrote || attempt.closed) return;
    attempt.events.push(event);
    this.undecided.add(event);
    if (event.writes.length === 0) return;
    attempt.wrote = true;
    this.decide(attempt, false);
  }

  close(attempt: Attempt, failed: boolean): void {
    attempt.closed = true;
    this.decide(attempt, failed);
  }

  /** To be called once, however the run ends. */
  finish(): void {
    this.finished = true;
    eventsInAll -= this.events.length;
    this.undecided.clear();
    this.passOn();
  }

  private decide(attempt: Attempt, failed: boolean): void {
    for (const event of attempt.events.splice(0)) {
      if (failed) event.failedAttempt = true;
      this.undecided.delete(event);
    }
    this.schedule();
  }

  private schedule(): void {
    const wait = this.passedOn > 0 ? LATER_BATCHES_MS : FIRST_BATCH_MS;
    if (this.onEvents) this.timer ??= setTimeout(() => this.passOn(), wait);
  }

  private passOn(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    // A set keeps the order in which its members came, which here is the events' order.
    const [first] = this.undecided;
    for (const end = first?.seq ?? this.events.length; this.passedOn < end; ) {
      const batch = this.events.slice(this.passedOn, Math.min(end, this.passedOn + MAX_BATCH));
      this.passedOn += batch.length;
      this.onEvents?.(batch);
    }
  }
}
