import type { Host } from "../../engine/scenario/host.ts";
import { Attempt } from "./event-log.ts";
import type { RaceState } from "./race-state.ts";

const ROUND_TRIPS_PER_ATTEMPT = 3;
const SLOWEST_BY_ROUND_TRIP_MS = 250;

/**
 * A random wait, as real clients use. Its range grows with the crowd and the round trip, so that all the waiting
 * threads together make about one attempt in three round trips and do not drown the thread that they wait for.
 * It also grows with the time already waited, which keeps a long wait to a few hundred attempts.
 */
function pollDelay({ polling, roundTrip }: RaceState, waitedMs: number): number {
  const byRoundTrip = Math.min(
    2 * ROUND_TRIPS_PER_ATTEMPT * (polling + 1) * roundTrip,
    SLOWEST_BY_ROUND_TRIP_MS,
  );
  return 1 + Math.random() * Math.max(byRoundTrip, polling / 2, waitedMs / 10);
}

/** One thread's calls of `retry`. */
export class Retrier {
  /** How many of the thread's timers are only waits between attempts. */
  timers = 0;
  private open: Attempt[] = [];
  /** For each call without a timeout, its latest failed attempt. */
  private readonly endless = new Map<object, Attempt>();

  constructor(
    private readonly raceState: RaceState,
    private readonly host: Host,
  ) {}

  /** The attempt that a command sent now belongs to. */
  get attempt(): Attempt | undefined {
    return this.open.at(-1);
  }

  /**
   * Whether the thread retries without a timeout, and only another thread's write could make an attempt
   * succeed.
   */
  get isHopeless(): boolean {
    const hopeless = ({ began, dependsOnTime }: Attempt) =>
      !dependsOnTime && began > this.raceState.recorder.changedAt;
    return this.endless.size > 0 && [...this.endless.values()].every(hopeless);
  }

  async retry(tryOnce: () => Promise<boolean>, timeout: number | undefined): Promise<boolean> {
    const call = { began: performance.now() };
    try {
      for (;;) {
        const attempt = new Attempt();
        if (await this.make(attempt, tryOnce)) return true;
        if (timeout === undefined) this.endless.set(call, attempt);
        const waited = performance.now() - call.began;
        const left = (timeout ?? Number.POSITIVE_INFINITY) - waited;
        if (left <= 0) return false;
        await this.wait(Math.min(pollDelay(this.raceState, waited), Math.ceil(left)));
      }
    } finally {
      this.endless.delete(call);
    }
  }

  /** The thread has ended in the middle of its attempts. */
  abandon(): void {
    this.raceState.polling -= this.timers;
    for (const attempt of this.open) this.close(attempt, false);
  }

  private async make(attempt: Attempt, tryOnce: () => Promise<boolean>): Promise<boolean> {
    let failed = false;
    this.open.push(attempt);
    try {
      failed = !(await tryOnce());
      return !failed;
    } finally {
      this.close(attempt, failed);
    }
  }

  private close(attempt: Attempt, failed: boolean): void {
    this.open = this.open.filter((other) => other !== attempt);
    this.raceState.inOrder(() => this.raceState.recorder.log.close(attempt, failed));
  }

  private async wait(ms: number): Promise<void> {
    this.timers++;
    this.raceState.polling++;
    await new Promise<void>((resolve) => this.host.setTimer(ms, resolve));
    this.timers--;
    this.raceState.polling--;
  }
}
