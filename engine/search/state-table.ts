import { at, type State } from "../schedule/state.ts";
import { Graph } from "./graph.ts";

/** Numbers each distinct state, and queues it until it has been expanded. */
export class StateTable {
  readonly graph = new Graph();
  /** How many states have been expanded, which is also the number of the next. */
  expanded = 0;
  private readonly numbers = new Map<string, number>();
  /** By number. A state is dropped once it has been expanded. */
  private readonly queue: (State | undefined)[] = [];
  private readonly threads: number;

  constructor(first: State) {
    this.threads = first.threads.length;
    this.numberOf(first, -1, -1);
  }

  get waiting(): number {
    return this.queue.length - this.expanded;
  }

  get next(): State {
    return at(this.queue, this.expanded);
  }

  get bytes(): number {
    const { graph, threads, waiting } = this;
    return graph.states * (90 + 4 * threads) + waiting * (110 + 8 * threads) + graph.bytes;
  }

  /** Moves on to the next state, once all the edges of `next` have been added. */
  advance(): void {
    this.graph.endState();
    this.queue[this.expanded++] = undefined;
  }

  numberOf(state: State, parent: number, choice: number): number {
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
  const units = [world.id >>> 16, world.id & 0xffff, budget.id >>> 16, budget.id & 0xffff];
  for (const { id } of threads) {
    if (id >= 0x8000) units.push(0x8000 | (id >>> 15));
    units.push(id & 0x7fff);
  }
  return String.fromCharCode(...units);
}
