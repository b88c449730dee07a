import { Database } from "../redis/database.ts";
import { InputError } from "../scenario/errors.ts";
import { isFault, REPLICA_LAG } from "../schedule/faults.ts";
import { keysOf } from "../schedule/final-data.ts";
import { resultsOf } from "../schedule/lanes.ts";
import { MAX_RECORDED_DEPTH, Machine, TooDeep } from "../schedule/machine.ts";
import { isOpening, type Move, type Schedule } from "../schedule/move.ts";
import { MoveCache } from "../schedule/move-cache.ts";
import { atPinnedStart, cacheScript } from "../schedule/opening.ts";
import { SerialRuns } from "../schedule/serial.ts";
import { endingOf, setUp } from "../schedule/setup-and-check.ts";
import { Behaviours } from "../thread/behaviour.ts";
import type { Program } from "../thread/program.ts";
import { whenKnown } from "../thread/unknown-edge.ts";
import type { TraceEvent } from "../trace/event.ts";
import type { Trace } from "../trace/trace.ts";
import { judge } from "../trace/violations.ts";
import { naturalMove } from "./legal-moves.ts";
import { firstMoment, giveUp, historyOf, type Moment, play } from "./playback.ts";
import { finishedRun } from "./serial-verdict.ts";

async function afterSetup(moveCache: MoveCache, date: number): Promise<Moment> {
  const { machine } = moveCache;
  const { nodes, exchanges } = await setUp(machine.behaviours, REPLICA_LAG, date);
  const state = machine.initial(nodes, {});
  const origin = { setup: exchanges, initial: keysOf(nodes), now: state.world.now };
  const start = firstMoment(moveCache, origin, atPinnedStart(moveCache, state));
  return whenKnown(() => (naturalMove(moveCache, start.state, () => 0) ? start : giveUp(moveCache, start)));
}

const movedOn = (moment: Moment, move: Move): Moment => ({ ...moment, move, moveCount: 1 });

function keyExpiredDuringDelay(last: Moment): boolean {
  for (let moment: Moment | undefined = last; moment; moment = moment.previous)
    if (moment.delays.some((ms) => ms > 0) && moment.events.some(({ kind }) => kind === "expiry"))
      return true;
  return false;
}

/** One program, run from scratch and set up, ready to play any schedule. */
export class Player {
  private constructor(
    private readonly program: Program,
    readonly moveCache: MoveCache,
    readonly first: Moment,
  ) {}

  static async of(program: Program): Promise<Player> {
    const moveCache = new MoveCache(Machine.recording(new Behaviours(program)));
    return new Player(program, moveCache, await afterSetup(moveCache, 0));
  }

  async apply<T>(rule: (moveCache: MoveCache) => T): Promise<T> {
    try {
      return await whenKnown(() => rule(this.moveCache));
    } catch (thrown) {
      throw thrown instanceof TooDeep
        ? new InputError(`A thread has made more than ${MAX_RECORDED_DEPTH} moves.`)
        : thrown;
    }
  }

  async play(from: Moment, schedule: Schedule): Promise<Moment> {
    let moment = from;
    for (const move of schedule) {
      moment =
        move.kind === "date" && moment.moveCount === 0
          ? movedOn(await afterSetup(this.moveCache, move.ms), move)
          : await this.apply((moveCache) => play(moveCache, moment, move));
    }
    return moment;
  }

  /** Plays on with no further fault, to the end or for `most` moves. */
  async playOn(from: Moment, random: () => number, most: number): Promise<Moment> {
    let moment = from;
    for (let count = 0; count < most; count++) {
      const move: Move | undefined = await this.apply((moveCache) =>
        naturalMove(moveCache, moment.state, random),
      );
      if (!move) break;
      moment = await this.play(moment, [move]);
    }
    return moment;
  }

  async trace(moment: Moment, mode: Trace["mode"]): Promise<Trace> {
    const { subject } = this.program;
    const { events, schedule } = historyOf(moment);
    const results = resultsOf(subject, moment.state).flatMap((result) => result ?? []);
    const over = results.length === subject.threads;
    const serialMismatch = over ? await this.serialMismatch(moment, events, schedule) : undefined;
    const ending = over
      ? {
          ...(await endingOf(this.program, moment.state, results)).ending,
          ...(serialMismatch && { serialMismatch }),
        }
      : undefined;
    // A script that starts in the cache is shown, and replayed, as if `setup` had loaded it.
    const cached = schedule.flatMap((move) =>
      move.kind === "cached-script"
        ? moment.state.world.nodes.map((_, node) => ({ node, ...cacheScript(new Database(0), move.source) }))
        : [],
    );
    return {
      ...{
        format: "racelab-trace",
        version: 1,
        mode,
        subject,
        backend: "model",
        schedule,
        setup: [...moment.origin.setup, ...cached],
        initial: moment.origin.initial,
        events,
      },
      ...(ending && { ending }),
      ...judge(subject, events, ending, moment.origin.initial),
    };
  }

  dispose(): void {
    this.moveCache.machine.behaviours.dispose();
  }

  private async serialMismatch(moment: Moment, events: readonly TraceEvent[], schedule: Schedule) {
    const { state } = moment;
    const { subject } = this.program;
    // A thread that is late while no key expires has suffered no fault.
    const faulted = schedule.some(({ kind }) => isFault(kind)) || keyExpiredDuringDelay(moment);
    const returned = state.threads.every(({ result }) => result?.status === "returned");
    if (!subject.judgedBy.includes("serial") || faulted || !returned) return undefined;
    const start = await this.play(this.first, schedule.filter(isOpening));
    const { nodes, now } = state.world;
    const run = finishedRun(subject.threads, events, keysOf(nodes), now);
    return new SerialRuns(this.moveCache.machine, start.state).mismatch(run);
  }
}
