import { InputError } from "../scenario/errors.ts";
import { REPLICA_LAG } from "../schedule/faults.ts";
import { Machine, TooDeep } from "../schedule/machine.ts";
import type { Move, Schedule } from "../schedule/move.ts";
import { MoveCache } from "../schedule/move-cache.ts";
import { endingOf, setUp } from "../schedule/setup-and-check.ts";
import { Behaviours } from "../thread/behaviour.ts";
import type { Program } from "../thread/program.ts";
import { whenKnown } from "../thread/unknown-edge.ts";
import type { Trace } from "../trace/trace.ts";
import { judge } from "../trace/violations.ts";
import { naturalMove } from "./legal-moves.ts";
import { firstMoment, giveUp, historyOf, type Moment, play } from "./playback.ts";

const MAX_DEPTH = 20_000;

/** One program, run from scratch and set up, ready to play any schedule. */
export class Player {
  private constructor(
    private readonly program: Program,
    readonly moveCache: MoveCache,
    readonly first: Moment,
    private readonly opening: Pick<Trace, "setup" | "initial">,
  ) {}

  static async of(program: Program): Promise<Player> {
    const { nodes, exchanges } = await setUp(program, REPLICA_LAG);
    const machine = new Machine(new Behaviours(program), {
      ...{ symmetric: false, symbolicTokens: false, relativeTime: false, timeless: false, recording: true },
      maxDepth: MAX_DEPTH,
    });
    const moveCache = new MoveCache(machine);
    const start = firstMoment(machine.initial(nodes, {}));
    const first = await whenKnown(() =>
      naturalMove(moveCache, start.state, () => 0) ? start : giveUp(moveCache, start),
    );
    const initial = nodes.flatMap(({ database }, node) =>
      database.keys().map((key) => ({ node, ...database.describe(key) })),
    );
    return new Player(program, moveCache, first, { setup: exchanges, initial });
  }

  async apply<T>(rule: (moveCache: MoveCache) => T): Promise<T> {
    try {
      return await whenKnown(() => rule(this.moveCache));
    } catch (thrown) {
      throw thrown instanceof TooDeep
        ? new InputError(`A thread has made more than ${MAX_DEPTH} moves.`)
        : thrown;
    }
  }

  async play(from: Moment, schedule: Schedule): Promise<Moment> {
    let moment = from;
    for (const move of schedule) moment = await this.apply((moveCache) => play(moveCache, moment, move));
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
    const results = moment.state.threads.flatMap(({ result }) => result ?? []);
    const over = results.length === subject.threads;
    const ending = over
      ? (await endingOf(this.program, moment.state.world.nodes, results)).ending
      : undefined;
    return {
      ...{
        format: "racelab-trace",
        version: 1,
        mode,
        subject,
        backend: "model",
        schedule,
        ...this.opening,
        events,
      },
      ...(ending && { ending }),
      ...judge(subject, events, ending, this.opening.initial),
    };
  }

  dispose(): void {
    this.moveCache.machine.behaviours.dispose();
  }
}
