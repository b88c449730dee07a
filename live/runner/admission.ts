import { setImmediate, setTimeout } from "node:timers/promises";
import { LiveError } from "../live-error.ts";

/** How many connections all runs may hold at once. A run that needs more than this runs alone. */
const CAPACITY = 2000;
const MAX_WAITING = 2000;
/** With more commands than this in flight, a new run would slow down those in progress. */
const BUSY_LOAD = 16;
const LONGEST_COOLING_MS = 20;

interface Applicant {
  readonly weight: number;
  readonly admit: () => void;
}

/**
 * Decides when a run may start. One starts only when Redis and this process have time to spare: under a rush,
 * runs then wait here rather than slow each other down until their leases run out.
 */
export class Admission {
  private readonly waiting = new Set<Applicant>();
  private free = CAPACITY;
  private cooling = false;

  constructor(private readonly load: () => number) {}

  /** Gives the function to call when the run is over. */
  async enter(connections: number, signal?: AbortSignal): Promise<() => void> {
    signal?.throwIfAborted();
    if (this.waiting.size >= MAX_WAITING)
      throw new LiveError("busy", "Too many runs are waiting. Try again in a moment.");
    const weight = Math.min(connections, CAPACITY);
    await new Promise<void>((resolve, reject) => {
      const leave = () => {
        this.waiting.delete(applicant);
        reject(signal?.reason);
      };
      const admit = () => {
        signal?.removeEventListener("abort", leave);
        resolve();
      };
      const applicant = { weight, admit };
      signal?.addEventListener("abort", leave, { once: true });
      this.waiting.add(applicant);
      this.admitOne();
    });
    return () => {
      this.free += weight;
      this.admitOne();
    };
  }

  /** Admits the first waiting run that fits, so that a large run does not hold up the small ones behind it. */
  private admitOne(): void {
    if (this.cooling) return;
    for (const applicant of this.waiting) {
      if (applicant.weight > this.free) continue;
      this.waiting.delete(applicant);
      this.free -= applicant.weight;
      applicant.admit();
      void this.coolDown();
      return;
    }
  }

  private async coolDown(): Promise<void> {
    const until = performance.now() + LONGEST_COOLING_MS;
    this.cooling = true;
    await setImmediate();
    while (this.waiting.size > 0 && this.load() > BUSY_LOAD && performance.now() < until) await setTimeout(1);
    this.cooling = false;
    this.admitOne();
  }
}
