import { compareBytes } from "./bytes.ts";

export type Scored = readonly [member: string, score: number];

const compare = (a: Scored, b: Scored) => (a[1] === b[1] ? compareBytes(a[0], b[0]) : a[1] - b[1]);

/** Members in order of score, then of their bytes. */
export class SortedSet {
  readonly #scores: Map<string, number>;
  readonly #ranked: Scored[];

  constructor(members: readonly Scored[] = []) {
    this.#scores = new Map(members);
    this.#ranked = members.toSorted(compare);
  }

  get size(): number {
    return this.#ranked.length;
  }

  get ranked(): readonly Scored[] {
    return this.#ranked;
  }

  score(member: string): number | undefined {
    return this.#scores.get(member);
  }

  rank(member: string): number | undefined {
    const score = this.score(member);
    return score === undefined ? undefined : this.#rankOf([member, score]);
  }

  /** Counts the leading members for which `before` is true, by binary search. */
  countWhile(before: (scored: Scored) => boolean): number {
    let low = 0;
    for (let high = this.size; low < high; ) {
      const middle = (low + high) >>> 1;
      if (before(this.#ranked[middle] as Scored)) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  set(member: string, score: number): void {
    this.delete(member);
    this.#ranked.splice(this.#rankOf([member, score]), 0, [member, score]);
    this.#scores.set(member, score);
  }

  delete(member: string): boolean {
    const rank = this.rank(member);
    if (rank !== undefined) this.removeRanks(rank, rank + 1);
    return rank !== undefined;
  }

  removeRanks(from: number, to: number): Scored[] {
    const removed = this.#ranked.splice(from, to - from);
    for (const [member] of removed) this.#scores.delete(member);
    return removed;
  }

  #rankOf(scored: Scored): number {
    return this.countWhile((other) => compare(other, scored) < 0);
  }
}
