/** How long a delay has to be for the code to take another path. */
export interface Ages {
  /** Lengths of a delay from which on the threads were seen to take a new path. */
  readonly waits: readonly number[];
  /** The times on the clock at which those delays ended. */
  readonly moments: readonly number[];
}

export const NO_AGES: Ages = { waits: [], moments: [] };

/** A timestamp may have been written just now, or when it was in the survey, so both are tried. Ascending. */
export function thresholdWaits({ waits, moments }: Ages): (now: number) => number[] {
  return (now) =>
    [...waits, ...moments.map((moment) => moment - now)].filter((ms) => ms > 0).sort((a, b) => a - b);
}
