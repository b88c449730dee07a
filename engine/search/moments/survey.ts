/**
 * Finds the moments that matter to code that reads the clock or a TTL. The search cannot stop the clock at
 * every millisecond, so a few fixed orders are first run at many times, and the search stops where those differ.
 */
import { nextDeadline } from "../../schedule/deadline.ts";
import { Machine } from "../../schedule/machine.ts";
import { MoveCache } from "../../schedule/move-cache.ts";
import { atPinnedStart } from "../../schedule/opening.ts";
import { setUp } from "../../schedule/setup-and-check.ts";
import type { State } from "../../schedule/state.ts";
import { afterTick } from "../../schedule/transition.ts";
import type { Behaviours } from "../../thread/behaviour.ts";
import { whenKnown } from "../../thread/unknown-edge.ts";
import { LONG_WHILE } from "../clock-moves.ts";
import type { Ages } from "./ages.ts";
import { candidateWaits, durationsIn, periodEnds, timesIn } from "./candidates.ts";
import { changesOf } from "./changes.ts";
import { type Order, type ProbeRun, probe } from "./probe.ts";
import { relativeTo, shapeOf } from "./shape.ts";

/** All in milliseconds after `setup`. */
export interface Starts {
  /** From each of these on, the threads take a new path. */
  readonly changes: readonly number[];
  /** The last moments of calendar periods, if the code does more with the time than compare its own readings. */
  readonly periodEnds: readonly number[];
}

/** Threads beyond these are taken to have no new role. */
const PROBED_THREADS = 4;
/** Moves to spend on candidates in one survey. Code with long runs gets the likeliest candidates only. */
const EFFORT = 1200;
/** A thread is interrupted after each of its first moves, up to this many. */
const MAX_INTERRUPTIONS = 10;
const OVER_A_YEAR = 400 * 86_400_000;

/** Gives false once the search has been told to stop. */
type GoOn = () => Promise<boolean>;

class Surveyor {
  private readonly threads: number[];
  private readonly durations: number[];
  /** The surveys hold only if they were not cut short. */
  complete = true;

  constructor(
    private readonly moveCache: MoveCache,
    private readonly first: State,
    private readonly goOn: GoOn,
  ) {
    this.threads = [...first.threads.keys()].slice(0, PROBED_THREADS);
    this.durations = durationsIn(moveCache.machine.subject);
  }

  async starts(): Promise<Starts> {
    const { first, threads } = this;
    const { now, deadline } = first.world;
    const orders = [{ threads }, { threads, takingTurns: true }];
    const changes = await this.changesFrom(first, orders, OVER_A_YEAR, EFFORT);
    const { utc, local } = periodEnds(now);
    const end = utc.find((ms) => ms < deadline);
    if (end === undefined) return { changes, periodEnds: [] };
    const [early, late] = [await this.run(first, 0, orders), await this.run(first, end, orders)];
    // If these orders never read the time, another order does, and nothing is known of how.
    const indifferent = early.timed && relativeTo(now, early.events) === relativeTo(now + end, late.events);
    return { changes, periodEnds: indifferent ? [] : [...new Set([end, local < deadline ? local : end])] };
  }

  /** Each role runs some way, time passes, and then the others run before it goes on. */
  async ages(start: number): Promise<Ages> {
    const roles = new Map<string, { state: State; order: Order }[]>();
    for (const thread of this.threads) {
      const { states, events } = await this.run(this.first, start, [{ threads: [thread] }]);
      const order = { threads: [...this.threads.filter((other) => other !== thread), thread] };
      const role = shapeOf(events.map((event) => ({ ...event, thread: 0 })));
      if (!roles.has(role))
        roles.set(
          role,
          states.slice(0, MAX_INTERRUPTIONS).map((state) => ({ state, order })),
        );
    }
    const interruptions = [...roles.values()].flat();
    const [waits, moments] = [new Set<number>(), new Set<number>()];
    for (const { state, order } of interruptions) {
      for (const wait of await this.changesFrom(state, [order], LONG_WHILE, EFFORT / interruptions.length)) {
        waits.add(wait);
        moments.add(state.world.now + wait);
      }
    }
    return { waits: [...waits], moments: [...moments] };
  }

  /** It looks as far as the state's next deadline; without one, as far as `horizon` or the times in the data. */
  private async changesFrom(state: State, orders: readonly Order[], horizon: number, effort: number) {
    const { timed, events } = await this.run(state, 0, orders);
    if (!timed) return [];
    const { now, nodes } = state.world;
    const data = nodes.map(({ database }) => database.fingerprint()).join() + JSON.stringify(events);
    const ends = [
      ...nodes.flatMap(({ database }) => database.deadlines().slice(0, 2)),
      ...timesIn(data, now),
    ];
    const deadline = await whenKnown(() => nextDeadline(this.moveCache, state));
    const latest = Math.min(deadline - 1, Math.max(horizon, ...ends.map((end) => end + 1)));
    const sample = async (wait: number) => {
      const run = await this.run(state, wait, orders);
      return { shape: shapeOf(run.events), cost: run.states.length };
    };
    return changesOf(sample, candidateWaits(this.durations, ends, latest), effort);
  }

  private async run(state: State, wait: number, orders: readonly Order[]): Promise<ProbeRun> {
    this.complete &&= await this.goOn();
    const runs: ProbeRun[] = [];
    const later = wait > 0 ? await whenKnown(() => afterTick(this.moveCache, state, wait).state) : state;
    for (const order of this.complete ? orders : []) runs.push(await probe(this.moveCache, later, order));
    return {
      states: runs.flatMap(({ states }) => states),
      events: runs.flatMap(({ events }) => events),
      timed: runs.some(({ timed }) => timed),
    };
  }
}

/** One program's surveys. Each is made once, and shared by all its searches. */
export class Surveys {
  private readonly results = new Map<string, unknown>();

  constructor(private readonly behaviours: Behaviours) {}

  starts(goOn: GoOn): Promise<Starts> {
    return this.once("starts", goOn, (surveyor) => surveyor.starts());
  }

  ages(start: number, goOn: GoOn): Promise<Ages> {
    return this.once(`ages ${start}`, goOn, (surveyor) => surveyor.ages(start));
  }

  private async once<T>(name: string, goOn: GoOn, survey: (surveyor: Surveyor) => Promise<T>): Promise<T> {
    if (this.results.has(name)) return this.results.get(name) as T;
    const { nodes } = await setUp(this.behaviours, 0);
    const machine = Machine.recording(this.behaviours);
    const moveCache = new MoveCache(machine);
    const surveyor = new Surveyor(
      moveCache,
      atPinnedStart(moveCache, machine.initial(nodes, {})).state,
      goOn,
    );
    const result = await survey(surveyor);
    if (surveyor.complete) this.results.set(name, result);
    return result;
  }
}
