/** A bug may need a timestamp's age to lie between two values, where no deadline stops the clock. */
import type { Variation } from "../case.ts";
import { NO_AGES } from "../moments/ages.ts";

export const tellingDelays: Variation = async ({ surveys, bounds, limitCheck }, base, { traits }) => {
  if (base.ages !== NO_AGES || !traits.includes("time") || Object.keys(bounds.faults).length === 0) return [];
  const start = base.opening.find((move) => move.kind === "start")?.ms ?? 0;
  const ages = await surveys.ages(start, () => limitCheck.allows(0, 0));
  return ages.waits.length > 0 ? [{ ...base, ages }] : [];
};
