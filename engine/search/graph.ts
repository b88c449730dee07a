/** The choices among successors that lead somewhere from the first state. */
export type Path = readonly number[];

/** The states and moves found so far, as numbers. States are numbered in breadth-first order, from 0. */
export class Graph {
  /** For each state, the state and the choice among its successors by which it was first reached. */
  private readonly parents = new Column();
  private readonly choices = new Column();
  /** For each expanded state, where its edges end. */
  private readonly ends = new Column();
  private readonly targets = new Column();
  /** How many schedules an edge stands for; negative for a fault. */
  private readonly ways = new Column();

  get states(): number {
    return this.parents.length;
  }

  get bytes(): number {
    return 8 * (3 * this.parents.length + 2 * this.targets.length);
  }

  addState(parent: number, choice: number): number {
    this.parents.push(parent);
    this.choices.push(choice);
    return this.parents.length - 1;
  }

  /** Edges are added state by state, in order; `endState` closes each state's list. */
  addEdge(target: number, ways: number, fault: boolean): void {
    this.targets.push(target);
    this.ways.push(fault ? -ways : ways);
  }

  endState(): void {
    this.ends.push(this.targets.length);
  }

  /** The choices that lead to a state by a shortest way. */
  pathTo(state: number): Path {
    const path: number[] = [];
    for (let on = state; on > 0; on = this.parents.get(on)) path.push(this.choices.get(on));
    return path.reverse();
  }

  /**
   * How many schedules reach each state, by adding up counts in topological order. A state on or after a
   * cycle never gets its turn, and has no count: there is no end to the ways of reaching it.
   */
  pathCounts(): (bigint | undefined)[] {
    const waiting = new Int32Array(this.states);
    for (let edge = 0; edge < this.targets.length; edge++) increment(waiting, this.targets.get(edge), 1);
    const counts = new Array<bigint | undefined>(this.states).fill(0n);
    counts[0] = 1n;
    const ready = waiting[0] === 0 ? [0] : [];
    for (let state = ready.pop(); state !== undefined; state = ready.pop()) {
      const count = counts[state] ?? 0n;
      for (let edge = this.firstEdge(state); edge < this.ends.get(state); edge++) {
        const target = this.targets.get(edge);
        const ways = Math.abs(this.ways.get(edge));
        counts[target] = (counts[target] ?? 0n) + (ways === 1 ? count : count * BigInt(ways));
        if (increment(waiting, target, -1) === 0) ready.push(target);
      }
    }
    return counts.map((count, state) => (waiting[state] === 0 ? count : undefined));
  }

  /** The states from which no way without a fault leads to a final state. */
  doomed(): number[] {
    const sources: number[][] = Array.from({ length: this.states }, () => []);
    const saved = new Set<number>();
    for (let state = 0; state < this.states; state++) {
      if (this.firstEdge(state) === this.ends.get(state)) saved.add(state);
      for (let edge = this.firstEdge(state); edge < this.ends.get(state); edge++) {
        if (this.ways.get(edge) > 0) sources[this.targets.get(edge)]?.push(state);
      }
    }
    for (const state of saved) for (const source of sources[state] ?? []) saved.add(source);
    return [...sources.keys()].filter((state) => !saved.has(state));
  }

  private firstEdge(state: number): number {
    return state === 0 ? 0 : this.ends.get(state - 1);
  }
}

function increment(numbers: Int32Array, index: number, by: number): number {
  numbers[index] = (numbers[index] ?? 0) + by;
  return numbers[index];
}

class Column {
  length = 0;
  private items = new Int32Array(1024);

  push(item: number): void {
    if (this.length === this.items.length) {
      const grown = new Int32Array(2 * this.length);
      grown.set(this.items);
      this.items = grown;
    }
    this.items[this.length++] = item;
  }

  get(index: number): number {
    return this.items[index] ?? 0;
  }
}
