/** Breadth-first search of the states, so the first way found to anything is a shortest one. */
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { isFault } from "../schedule/faults.ts";
import { AssumptionFailed, type Machine, TooDeep } from "../schedule/machine.ts";
import type { Move, Schedule } from "../schedule/move.ts";
import { NotYet, whenKnown } from "../schedule/not-yet.ts";
import { Prospects } from "../schedule/prospects.ts";
import { endingOf } from "../schedule/solo.ts";
import { at, type State } from "../schedule/state.ts";
import { ownersIn } from "../schedule/tokens.ts";
import type { Property } from "../trace/property.ts";
import type { Ending } from "../trace/trace.ts";
import { brokenByStep, hasWaitingCycle } from "./breaches.ts";
import type { Governor } from "./governor.ts";
import { Graph } from "./graph.ts";
import type { Reductions } from "./reductions.ts";
import { type Group, groupsOf, type Successor, successorsOf } from "./successors.ts";
import { Symmetry } from "./symmetry.ts";

/** The choices among successors that lead somewhere from the first state. */
export type Path = readonly number[];

export interface Final {
  /** Its number in the graph, or the way to it if only a dive reached it. */
  readonly state: number | Path;
  readonly ending: Ending;
}

const STATES_BETWEEN_CHECKS = 256;
const DIVES = 200;
const DIVE_MS = 500;

export class Search {
  readonly graph = new Graph();
  /** A shortest way to break each property. */
  readonly breaches = new Map<Property, Path>();
  readonly finals: Final[] = [];
  /** For each state, how many of its threads have ended. */
  readonly endedCounts: number[] = [];
  private readonly prospects: Prospects;
  private readonly symmetry: Symmetry;
  private readonly numbers = new Map<string, number>();
  private readonly endings = new Map<string, Ending>();
  /** By number. A state is dropped once it has been expanded. */
  private readonly queue: (State | undefined)[] = [];
  private expanded = 0;

  constructor(
    readonly machine: Machine,
    private readonly first: State,
    private readonly reductions: Reductions,
  ) {
    this.prospects = new Prospects(machine, reductions.memo);
    this.symmetry = new Symmetry(machine);
    this.numberOf(first, -1, -1);
  }

  async run(governor: Governor): Promise<void> {
    while (this.expanded < this.queue.length && (await governor.allows(this.graph.states, this.bytes))) {
      try {
        const until =
          this.expanded + Math.ceil(STATES_BETWEEN_CHECKS / Math.ceil(this.first.threads.length / 16));
        while (this.expanded < Math.min(until, this.queue.length)) this.expand();
      } catch (thrown) {
        if (thrown instanceof NotYet) await thrown.learn();
        else if (thrown instanceof TooDeep) {
          const broken = this.machine.subject.judgedBy.some((property) => this.breaches.has(property));
          governor.reachedDepth(this.graph.states, broken);
          this.machine.mode.maxDepth = governor.limits.depth;
        } else throw thrown;
      }
    }
    if (governor.stoppedBy) await this.dive();
  }

  pathTo(state: Final["state"]): Path {
    return typeof state === "number" ? this.graph.pathTo(state) : state;
  }

  /** Puts real thread numbers on a path, by following where each thread is sorted to. */
  scheduleOf(path: Path): Schedule {
    const ids = this.first.threads.map((_, id) => id);
    // Interchangeable threads are numbered in the order in which they first move.
    const moved: number[] = [];
    const numberOf = (id: number) =>
      this.machine.mode.symmetric ? (moved.indexOf(id) + 1 || moved.push(id)) - 1 : id;
    let state = this.first;
    return path.map((choice): Move => {
      const { move, slot, state: next } = at(this.successors(state), choice);
      const made = "thread" in move ? { ...move, thread: numberOf(at(ids, slot)) } : move;
      state = this.symmetry.canonical(next, ids);
      return made;
    });
  }

  private get bytes(): number {
    const threads = this.first.threads.length;
    const kept =
      this.graph.states * (90 + 4 * threads) + (this.queue.length - this.expanded) * (110 + 8 * threads);
    return kept + this.graph.bytes + this.machine.bytes + this.machine.behaviours.bytes;
  }

  private successors(state: State, groups = groupsOf(this.prospects, state)): Successor[] {
    return successorsOf(this.prospects, state, groups, !this.reductions.latePauses);
  }

  /**
   * A breadth-first search that is cut short may have finished no schedule at all, so some are then
   * followed to their ends at random. What they break is as real, though the way there may not be the shortest.
   */
  private async dive(): Promise<void> {
    const generator = xoroshiro128plus(1);
    const until = performance.now() + DIVE_MS;
    for (let dive = 0; dive < DIVES; dive++) {
      try {
        for (let state = this.first, path: Path = []; performance.now() < until; ) {
          const successors = await whenKnown(() =>
            this.inspect(path, state, groupsOf(this.prospects, state)),
          );
          if (successors.length === 0) break;
          const choice = uniformInt(generator, 0, successors.length - 1);
          state = this.symmetry.canonical(at(successors, choice).state);
          path = [...path, choice];
        }
      } catch (thrown) {
        if (!(thrown instanceof TooDeep)) throw thrown;
      }
    }
  }

  /** Notes what ends or breaks in a state. Everything that can throw `NotYet` comes before the first change. */
  private inspect(where: Final["state"], state: State, groups: Group[]): Successor[] {
    const successors = this.successors(state, groups);
    if (successors.length === 0) this.conclude(where, state);
    if (this.machine.subject.locks.length > 0 && hasWaitingCycle(groups)) this.breach("deadlock", where);
    for (let choice = 0; choice < successors.length; choice++) {
      const { slot, step } = at(successors, choice);
      if (step) for (const property of brokenByStep(state, slot, step)) this.breach(property, where, choice);
    }
    return successors;
  }

  private expand(): void {
    const number = this.expanded;
    const state = at(this.queue, number);
    const groups = groupsOf(this.prospects, state);
    const successors = this.inspect(number, state, groups);
    for (let choice = 0; choice < successors.length; choice++) {
      const { state: next, move, ways } = at(successors, choice);
      this.graph.addEdge(
        this.numberOf(this.symmetry.canonical(next), number, choice),
        ways,
        isFault(move.kind),
      );
    }
    this.graph.endState();
    this.endedCounts.push(groups.reduce((ended, { size }) => ended - size, state.threads.length));
    this.queue[this.expanded++] = undefined;
  }

  private conclude(where: Final["state"], { world, threads }: State): void {
    const results = threads.map(({ result }) => result ?? { status: "stuck" as const });
    const key = `${world.id} ${results.map((result) => JSON.stringify(result)).sort()}`;
    const ending = this.endings.get(key);
    if (!ending) {
      throw new NotYet(async () => {
        const found = await endingOf(this.machine.behaviours.program, world.nodes, results);
        this.machine.observe(found);
        // Schedules are counted by outcome, and a renamed token would make one outcome of many.
        if (this.machine.mode.symbolicTokens && ownersIn(JSON.stringify(found.ending.outcome)).length > 0) {
          throw new AssumptionFailed("symmetric");
        }
        this.endings.set(key, { ...found.ending, results: [], exchanges: [] });
        this.machine.bytes += 300 + 2 * key.length;
      });
    }
    this.finals.push({ state: where, ending });
    if (ending.complaint !== undefined) this.breach("check", where);
    if (results.some(({ status }) => status === "stuck")) this.breach("stuck", where);
  }

  private breach(property: Property, where: Final["state"], ...choice: number[]): void {
    if (!this.breaches.has(property)) this.breaches.set(property, [...this.pathTo(where), ...choice]);
  }

  private numberOf(state: State, parent: number, choice: number): number {
    const key = keyOf(state);
    const known = this.numbers.get(key);
    if (known !== undefined) return known;
    const number = this.graph.addState(parent, choice);
    this.numbers.set(key, number);
    this.queue.push(state);
    return number;
  }
}

/** The state's ids, packed into a string exactly: no hash, so no two states are ever mistaken for one. */
function keyOf({ world, budget, threads }: State): string {
  const units = [world.id >>> 16, world.id & 0xffff, budget.id];
  for (const { id } of threads) {
    if (id >= 0x8000) units.push(0x8000 | (id >>> 15));
    units.push(id & 0x7fff);
  }
  return String.fromCharCode(...units);
}
