/** A bug may need a timestamp's age to lie between two values, where no deadline stops the clock. */
import type { Variation } from "../case.ts";

export const delaysToThresholds: Variation = async ({ surveys, bounds, limitCheck }, base, { traits }) => {
  if (!traits.includes("time") || Object.keys(bounds.faults).length === 0) return [];
  const ages = await surveys.ages(base.opening, () => limitCheck.allows(0, 0));
  return ages.waits.length > 0 ? [{ ...base, ages }] : [];
};
