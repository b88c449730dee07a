const NUMBER = /(?<![A-Za-z\d])\d{5,19}(?![A-Za-z\d])/g;
const DAY_S = 86_400;
/** Seconds, milliseconds, microseconds and nanoseconds, as so many to the second. */
const UNITS = [1, 1e3, 1e6, 1e9];
/** The lengths in seconds of the usual windows, whose numbers a rate limiter puts in its keys. */
const WINDOWS = [5, 10, 15, 30, 60, 300, 600, 900, 1800, 3600, DAY_S];

function isNow(number: number, seconds: number): boolean {
  return (
    UNITS.some((unit) => number / unit > seconds - 31 * DAY_S && number / unit < seconds + 366 * DAY_S) ||
    WINDOWS.some((window) => Math.abs(number - seconds / window) <= 2)
  );
}

/**
 * The part of a command's word that seems to come from the clock. Comparing two runs is not enough to find one,
 * since both may fall in the same second or on the same day.
 */
export function timestampIn(word: string, now = Date.now()): string | undefined {
  const days = [-1, 0, 1].map((day) => new Date(now + day * DAY_S * 1000).toISOString().slice(0, 10));
  const dates = days.flatMap((day) => ["-", "/", ""].map((separator) => day.replaceAll("-", separator)));
  return (
    dates.find((date) => word.includes(date)) ??
    word.match(NUMBER)?.find((digits) => isNow(Number(digits), now / 1000))
  );
}
