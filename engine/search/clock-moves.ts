/** How the search lets time pass: to the next deadline, to a moment short of it, or past threads that are late. */
import { isDelayed } from "../schedule/delay.ts";
import type { MoveCache } from "../schedule/move-cache.ts";
import { type Allowance, isPaused, type State } from "../schedule/state.ts";
import { afterTick } from "../schedule/transition.ts";
import { type BehaviourNode, pathTo } from "../thread/behaviour.ts";
import type { Group, Successor } from "./groups.ts";

/** A day and a millisecond: long enough to reach another window of any usual length. */
export const LONG_WHILE = 86_400_001;

export interface ClockRules {
  /** Infinity where delays are not measured, which keeps their lengths out of the states. */
  readonly maxDelayMs: number;
  /** Runs are not followed to this time on the clock, or beyond it. */
  readonly until: number;
  /** The waits after which the code was seen to take another path, given the time on the clock. Ascending. */
  readonly thresholds: (now: number) => readonly number[];
}

function hasOnlySlept(treeNode: BehaviourNode): boolean {
  return pathTo(treeNode).every(({ to }) =>
    to.snapshot.connections.every(({ pending }) => pending.length === 0),
  );
}

/** The clock's moves from one state, whose next deadline is `deadline` milliseconds away. */
export class ClockMoves {
  private readonly delayed: readonly Group[];

  constructor(
    private readonly moveCache: MoveCache,
    private readonly state: State,
    groups: readonly Group[],
    private readonly rules: ClockRules,
    private readonly deadline: number,
  ) {
    this.delayed =
      rules.maxDelayMs === Infinity
        ? []
        : groups.filter(({ thread, options }) => isDelayed(state, thread, options));
  }

  /** Whether there is a next deadline, and the rules let the clock reach it. */
  get reachesDeadline(): boolean {
    return this.deadline < Infinity && this.deadline <= this.longest;
  }

  toDeadline(): Successor {
    return this.tick(this.deadline, {});
  }

  /** The next timer falls due although some threads could act. The keys alive meanwhile are not to expire. */
  overtaking(): Successor[] {
    const { world, budget } = this.state;
    const overtakes = budget.overtakes - Number(!this.endsOpeningSleep);
    if (overtakes < 0 || !this.reachesDeadline || this.deadline === world.deadline) return [];
    const change = { overtakes, sparingKeys: world.deadline < Infinity };
    return [this.tick(this.deadline, change)];
  }

  /**
   * Code that compares timestamps has deadlines that the search cannot see. So the clock may also stop at
   * each of the code's thresholds, and as late as it can without reaching a visible deadline.
   */
  skips(): Successor[] {
    const { world, budget } = this.state;
    const { timeless } = this.moveCache.machine.mode;
    const cutShort = this.deadline < Infinity && !this.reachesDeadline;
    if (timeless && !cutShort) return [];
    const latest = Math.min(this.deadline - 1, this.longest);
    const waits = new Set(timeless ? [] : this.rules.thresholds(world.now).filter((ms) => ms <= latest));
    // Just before a timer there is nothing new to see: the code gets to look at the time when it fires.
    if (cutShort || this.deadline === world.deadline) waits.add(Math.min(latest, LONG_WHILE));
    return [...waits].filter((ms) => ms > 0).map((ms) => this.tick(ms, { timeSkips: budget.timeSkips - 1 }));
  }

  /**
   * Whether the next timer belongs to a thread that has so far only slept. Waiting for it costs nothing from the
   * budget, so that threads meet however many sleeps keep them apart.
   */
  private get endsOpeningSleep(): boolean {
    const timers = this.state.threads.flatMap((thread) => thread.timers);
    if (timers.some(({ left }) => left <= 0)) return false;
    return this.state.threads.some(
      ({ timers, treeNode }) => timers.some(({ left }) => left === this.deadline) && hasOnlySlept(treeNode),
    );
  }

  /** How many milliseconds may pass at most. */
  private get longest(): number {
    const { world, budget } = this.state;
    const { lateMs, pausedMs } = this.delaysAfter(0);
    return Math.min(
      this.rules.until - 1 - world.now,
      budget.sparingKeys ? world.deadline - 1 : Infinity,
      this.someoneIsLate ? this.rules.maxDelayMs - lateMs : Infinity,
      this.someoneIsPaused ? this.rules.maxDelayMs - pausedMs : Infinity,
    );
  }

  private get someoneIsLate(): boolean {
    return this.delayed.some(({ thread }) => !isPaused(thread));
  }

  private get someoneIsPaused(): boolean {
    return this.delayed.some(({ thread }) => isPaused(thread));
  }

  /** Pauses that overlap are measured as one. */
  private delaysAfter(ms: number): Pick<Allowance, "lateMs" | "pausedMs"> {
    const { lateMs, pausedMs } = this.state.budget;
    const pauseGoesOn = this.delayed.some(({ thread }) => thread.status === "paused");
    return {
      lateMs: lateMs + (this.someoneIsLate ? ms : 0),
      pausedMs: (pauseGoesOn ? pausedMs : 0) + (this.someoneIsPaused ? ms : 0),
    };
  }

  private tick(ms: number, spent: Partial<Allowance>): Successor {
    const { moveCache, state } = this;
    const after = afterTick(moveCache, state, ms).state;
    const sparingKeys = state.budget.sparingKeys && state.world.deadline < Infinity;
    const budget = moveCache.machine.amend(state.budget, { sparingKeys, ...this.delaysAfter(ms), ...spent });
    const move = ms === this.deadline ? ({ kind: "tick" } as const) : ({ kind: "tick", ms } as const);
    return { state: { ...after, budget }, move, slot: -1, step: undefined, ways: 1 };
  }
}
