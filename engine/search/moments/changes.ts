/** A run is a function of the time at which it is made. This finds where that function takes a new value. */

export interface Sample {
  readonly shape: string;
  /** How many moves it took. */
  readonly cost: number;
}

const MAX_CHANGES = 6;

/**
 * The least wait that gives each new shape, ascending. Candidates are tried in their order until `effort`
 * moves have been made, and then the gap before each new shape is bisected.
 */
export async function changesOf(
  sample: (wait: number) => Promise<Sample>,
  candidates: readonly number[],
  effort: number,
): Promise<number[]> {
  const shapes = new Map<number, string>();
  let spent = 0;
  async function shapeAt(wait: number): Promise<string> {
    const known = shapes.get(wait);
    if (known !== undefined) return known;
    const { shape, cost } = await sample(wait);
    spent += cost + 1;
    shapes.set(wait, shape);
    return shape;
  }
  const seen = new Set([await shapeAt(0)]);
  const isNew = async (wait: number) => !seen.has(await shapeAt(wait));
  for (const wait of candidates) {
    await shapeAt(wait);
    if (spent > effort) break;
  }

  const changes: number[] = [];
  let old = 0;
  for (const wait of [...shapes.keys()].sort((a, b) => a - b)) {
    while (changes.length < MAX_CHANGES && (await isNew(wait))) {
      old = await firstWhere(isNew, old, wait);
      seen.add(await shapeAt(old));
      changes.push(old);
    }
    old = wait;
  }
  return changes;
}

/** `test` is false at `below` and true at `above`. A threshold is often just beside one of them. */
async function firstWhere(test: (wait: number) => Promise<boolean>, below: number, above: number) {
  let [low, high] = [below, above];
  const guesses = [above - 1, above - 2, below + 1];
  while (high - low > 1) {
    const middle = guesses.find((guess) => guess > low && guess < high) ?? Math.floor((low + high) / 2);
    if (await test(middle)) high = middle;
    else low = middle;
  }
  return high;
}
