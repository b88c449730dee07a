export const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];

const times = (unit: number, counts: readonly number[]) => counts.map((count) => count * unit);
const ROUND = [1, 2, 5, 10, 15, 20, 30, 45];

/** About one for each order of magnitude. */
export const COARSE_DURATIONS = [
  10,
  100,
  SECOND,
  10 * SECOND,
  MINUTE,
  10 * MINUTE,
  HOUR,
  12 * HOUR,
  DAY,
  30 * DAY,
];

/** The durations that people write into code, ascending. */
export const ROUND_DURATIONS = [
  ...[0, 10, 20, 50, 100, 200, 500],
  ...times(SECOND, ROUND),
  ...times(MINUTE, ROUND),
  ...Array.from({ length: 23 }, (_, hour) => (hour + 1) * HOUR),
  ...times(DAY, [1, 2, 3, 4, 5, 6, 7, 14, 30, 90]),
];
