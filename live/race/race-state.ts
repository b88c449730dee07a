import pLimit from "p-limit";
import type { Process } from "../../engine/scenario/host.ts";
import type { Answer, Call } from "../../engine/scenario/shared.ts";
import type { RunResources } from "../runner/run-resources.ts";
import type { Traffic } from "../runner/traffic.ts";
import { BlockedPops } from "./blocked-pops.ts";
import type { Recorder } from "./recorder.ts";
import { Sequencer } from "./sequencer.ts";

/** What the threads of one race share. */
export class RaceState {
  readonly sequencer = new Sequencer((error) => this.resources.fail(error));
  readonly traffic: Traffic;
  readonly pops: BlockedPops;
  readonly downNodes = new Set<number>();
  /** How many threads are between two attempts of a `retry`. */
  polling = 0;
  /**
   * The recent round trip, in milliseconds. It at most doubles with each sample, because the last command of
   * a burst has waited for all the others and overstates it.
   */
  roundTrip = 0;
  jitter = 0;
  /** Set while a node fault is being carried out. No command is sent until it resolves. */
  nodeFault: Promise<void> | undefined;
  /** With `shared` or `oneProcess`: the process that ran `setup`, which lives on until the race is over. */
  resident: Process | undefined;
  private readonly oneCallAtATime = pLimit(1);

  constructor(
    readonly resources: RunResources,
    readonly recorder: Recorder,
  ) {
    this.traffic = resources.traffic;
    this.pops = new BlockedPops(resources, recorder, this.sequencer);
  }

  callShared(call: Call): Promise<Answer> {
    return this.oneCallAtATime(async () => (await this.resident?.({ kind: "call", ...call })) as Answer);
  }

  /** Runs `action` at the present place in Redis's order. */
  inOrder(action: () => void): void {
    if (!this.resources.failure) this.sequencer.now(action);
  }

  /** Resolves once everything sent so far, blocked pops aside, has been recorded. */
  async recorded(): Promise<void> {
    await this.traffic.drained();
    await new Promise<void>((resolve) => this.inOrder(resolve));
  }
}
