import type { CommandEvent } from "../../engine/trace/event.ts";
import { BlockedPops } from "./blocked-pops.ts";
import type { Answered, Recorder, Sent } from "./recorder.ts";
import type { Saboteur } from "./saboteur.ts";
import { Sequencer } from "./sequencer.ts";
import type { Space } from "./space.ts";
import type { Traffic } from "./traffic.ts";

/** What the threads of one race share. */
export class Stage {
  readonly sequencer = new Sequencer((error) => this.space.fail(error));
  readonly traffic: Traffic;
  readonly pops = new BlockedPops(this);
  readonly downNodes = new Set<number>();
  /** How many threads are between two attempts of a `retry`. */
  polling = 0;
  /** In milliseconds, of late. It rises only step by step: the last of a burst has waited for all the others. */
  roundTrip = 0;
  jitter = 0;
  saboteur: Saboteur | undefined;
  /** While a node fault is being carried out, no command leaves. */
  gate: Promise<void> | undefined;

  constructor(
    readonly space: Space,
    readonly recorder: Recorder,
  ) {
    this.traffic = space.traffic;
  }

  /** Runs `action` at the present place in Redis's order. */
  inOrder(action: () => void): void {
    if (!this.space.failure) this.sequencer.now(action);
  }

  /** Resolves once everything sent so far, blocked pops aside, has been recorded. */
  async recorded(): Promise<void> {
    await this.traffic.drained();
    await new Promise<void>((resolve) => this.inOrder(resolve));
  }

  /** To be called in Redis's order. */
  record(sent: Sent, answered: Answered): CommandEvent | undefined {
    const event = this.recorder.command(sent, answered);
    if (event?.writes.length !== 0) this.pops.serve();
    return event;
  }
}
