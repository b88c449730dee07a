import { InputError } from "../scenario/errors.ts";
import type { Trace } from "../trace/trace.ts";
import { judge } from "../trace/violations.ts";
import { Behaviours } from "./behaviour.ts";
import { REPLICA_LAG } from "./faults.ts";
import { naturalMove } from "./legal-moves.ts";
import { Machine, TooDeep } from "./machine.ts";
import type { Move, Schedule } from "./move.ts";
import { whenKnown } from "./not-yet.ts";
import { firstMoment, giveUp, historyOf, type Moment, play } from "./playback.ts";
import type { Program } from "./program.ts";
import { Prospects } from "./prospects.ts";
import { endingOf, setUp } from "./solo.ts";

const MAX_DEPTH = 20_000;

/** One program, run from scratch and set up, ready to play any schedule. */
export class Player {
  private constructor(
    private readonly program: Program,
    readonly prospects: Prospects,
    readonly first: Moment,
    private readonly opening: Pick<Trace, "setup" | "initial">,
  ) {}

  static async of(program: Program): Promise<Player> {
    const { nodes, exchanges } = await setUp(program, REPLICA_LAG);
    const machine = new Machine(new Behaviours(program), {
      ...{ symmetric: false, symbolicTokens: false, relativeTime: false, timeless: false, recording: true },
      maxDepth: MAX_DEPTH,
    });
    const prospects = new Prospects(machine);
    const start = firstMoment(machine.initial(nodes, {}));
    const first = await whenKnown(() =>
      naturalMove(prospects, start.state, () => 0) ? start : giveUp(prospects, start),
    );
    const initial = nodes.flatMap(({ database }, node) =>
      database.keys().map((key) => ({ node, ...database.describe(key) })),
    );
    return new Player(program, prospects, first, { setup: exchanges, initial });
  }

  async apply<T>(rule: (prospects: Prospects) => T): Promise<T> {
    try {
      return await whenKnown(() => rule(this.prospects));
    } catch (thrown) {
      throw thrown instanceof TooDeep
        ? new InputError(`A thread has made more than ${MAX_DEPTH} moves.`)
        : thrown;
    }
  }

  async play(from: Moment, schedule: Schedule): Promise<Moment> {
    let moment = from;
    for (const move of schedule) moment = await this.apply((prospects) => play(prospects, moment, move));
    return moment;
  }

  /** Plays on with no further fault, to the end or for `most` moves. */
  async playOn(from: Moment, random: () => number, most: number): Promise<Moment> {
    let moment = from;
    for (let count = 0; count < most; count++) {
      const move: Move | undefined = await this.apply((prospects) =>
        naturalMove(prospects, moment.state, random),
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
    this.prospects.machine.behaviours.dispose();
  }
}
