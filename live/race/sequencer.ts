import { LiveError } from "../live-error.ts";

type Action = () => void;

/**
 * Puts what arrives on many connections back into Redis's order. Stamps count up from 1 without a gap, so
 * an action can run as soon as every lower stamp has arrived.
 */
export class Sequencer {
  private readonly slots = new Map<number, Action[]>();
  private next = 1;
  private highest = 0;
  private due: Action[] = [];
  private running = false;
  private held = false;

  /** After an error in an action, `onError` is called and nothing more runs. */
  constructor(private readonly onError: (error: unknown) => void) {}

  at(stamp: number, action?: Action): void {
    if (!(stamp >= this.next) || this.slots.has(stamp)) {
      this.onError(new LiveError("redis-down", "The run's keys vanished from Redis."));
      return;
    }
    this.slots.set(stamp, action ? [action] : []);
    this.highest = Math.max(this.highest, stamp);
    this.run();
  }

  /** Runs an action that has no stamp: after every stamp read so far, and before any command sent from now on. */
  now(action: Action): void {
    (this.slots.get(this.highest) ?? this.due).push(action);
    this.run();
  }

  hold(): void {
    this.held = true;
  }

  /** Ends a hold, if there is one. `first` runs before the actions that were held. */
  resume(first: Action): void {
    if (!this.held) return;
    this.held = false;
    this.due.unshift(first);
    this.run();
  }

  private run(): void {
    if (this.running) return;
    this.running = true;
    try {
      while (!this.held && (this.due.length > 0 || this.advance())) this.due.shift()?.();
      this.running = false;
    } catch (error) {
      this.onError(error);
    }
  }

  private advance(): boolean {
    const slot = this.slots.get(this.next);
    if (!slot) return false;
    this.slots.delete(this.next++);
    this.due = slot;
    return true;
  }
}
