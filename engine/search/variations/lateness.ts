/** A sleep never fixes a race: timers may fall due while other threads, which could act, are late. */
import type { Variation } from "../case.ts";

const MAX_OVERTAKES = 256;
/** A case with no more states than this is cheap enough to search again, with threads that are later still. */
const FEW_STATES = 500;

/** A thread that polls can overtake another without end, so the number of times grows only while that is cheap. */
export const lateThreads: Variation = async ({ bounds }, base, { traits, states, outOfOvertakes }) => {
  if (!bounds.late || !traits.includes("timers")) return [];
  if (base.overtakes === 0) return [{ ...base, overtakes: bounds.threads > 3 ? 3 : 2 }];
  const grows = outOfOvertakes && states <= FEW_STATES && base.overtakes < MAX_OVERTAKES;
  return grows ? [{ ...base, overtakes: 3 * base.overtakes, worthStates: 6 * FEW_STATES }] : [];
};
