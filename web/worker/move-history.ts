import { IllegalMoveError } from "../../engine/playback/playback.ts";
import type { Position } from "../../engine/playback/position.ts";
import { InputError } from "../../engine/scenario/errors.ts";
import type { Move, Schedule } from "../../engine/schedule/move.ts";
import { MAX_MOVES } from "../../server/wire/limits.ts";
import { spell } from "../share/steps.ts";
import { mustBreak } from "../step/must-break.ts";
import { automaticMove } from "../step/offers.ts";
import type { Snapshot, Wait } from "../step/snapshot.ts";

/** A move that has been played, with the number of events that came before it. */
interface PlayedMove {
  readonly word: string;
  readonly events: number;
  /** The page would have made it by itself, so undo passes over it. */
  readonly automatic: boolean;
}

const MOVES_PER_BREATH = 32;

/**
 * Keeps the position of the schedule last asked for, so that one more move is cheap. Going back replays from the
 * start, which runs none of the scenario's code again. Calls must not overlap.
 */
export class MoveHistory {
  #links: PlayedMove[] = [];
  #position: Position;

  constructor(
    private readonly first: Position,
    private readonly breathe: () => Promise<void>,
  ) {
    this.#position = first;
  }

  /** Stops before the first move that is not possible. */
  async snapshotAt(schedule: Schedule): Promise<Snapshot> {
    await this.#goTo(schedule);
    return this.#snapshot();
  }

  async snapshotAfter(schedule: Schedule): Promise<Snapshot> {
    await this.#goTo(schedule);
    for (let move = automaticMove(this.#position); move; move = automaticMove(this.#position)) {
      await this.#play(move);
    }
    return this.#snapshot();
  }

  async finish(schedule: Schedule, random: () => number): Promise<Schedule> {
    await this.#goTo(schedule);
    const { trace } = await this.#position.finish(random);
    return (trace.schedule ?? []).slice(0, MAX_MOVES);
  }

  async mustBreak(schedule: Schedule): Promise<boolean> {
    await this.#goTo(schedule);
    return mustBreak(this.#position);
  }

  async #goTo(schedule: Schedule): Promise<void> {
    const differs = schedule.findIndex((move, index) => spell(move) !== this.#links[index]?.word);
    const shared = differs < 0 ? schedule.length : differs;
    if (shared < this.#links.length) {
      this.#position = await this.first.play(...schedule.slice(0, shared));
      this.#links.length = shared;
    }
    try {
      for (const move of schedule.slice(shared)) await this.#play(move);
    } catch (error) {
      if (!(error instanceof IllegalMoveError)) throw error;
    }
  }

  async #play(move: Move): Promise<void> {
    if (this.#links.length === MAX_MOVES) throw new InputError(`A schedule has at most ${MAX_MOVES} moves.`);
    const before = this.#position;
    const automatic = automaticMove(before);
    const word = spell(move);
    this.#position = await before.play(move);
    this.#links.push({
      word,
      events: before.trace.events.length,
      automatic: !!automatic && spell(automatic) === word,
    });
    if (this.#links.length % MOVES_PER_BREATH === 0) await this.breathe();
  }

  async #snapshot(): Promise<Snapshot> {
    const { trace, moves, threads, faults } = this.#position;
    const stops = this.#links.flatMap(({ events, automatic }, moves) => (automatic ? [] : { moves, events }));
    stops.push({ moves: this.#links.length, events: trace.events.length });
    return {
      trace,
      moves,
      threads,
      faults,
      stops,
      schedule: trace.schedule ?? [],
      wait: await waitAt(this.#position),
    };
  }
}

/** The moves that let time pass. A thread whose first command would fail starts first, or it would count as paused. */
async function waitAt(position: Position): Promise<Wait | undefined> {
  const idle = (thread: number) => position.threads[thread]?.next.every(({ futile }) => futile);
  const arrivals =
    position.tickPauses.length > 0 || position.nextDeadline === undefined
      ? position.moves.filter((move) => move.kind === "arrive" && idle(move.thread))
      : [];
  const { nextDeadline, tickPauses } = arrivals.length > 0 ? await position.play(...arrivals) : position;
  if (nextDeadline === undefined) return undefined;
  return { moves: [...arrivals, { kind: "tick" }], ms: nextDeadline, pauses: tickPauses };
}
