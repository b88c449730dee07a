import { uniformInt } from "pure-rand/distribution/uniformInt";
import { mersenne } from "pure-rand/generator/mersenne";

/** Seeded choices. */
export class Dice {
  readonly #generator: ReturnType<typeof mersenne>;

  constructor(seed: number) {
    this.#generator = mersenne(seed);
  }

  between(least: number, most: number): number {
    return uniformInt(this.#generator, least, most);
  }

  fraction(): number {
    return this.between(0, 2 ** 32 - 1) / 2 ** 32;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.between(0, choices.length - 1)] as T;
  }

  /** Every order of magnitude from 1 to `most` is equally likely. */
  magnitude(most: number): number {
    return Math.floor(most ** this.fraction());
  }
}
