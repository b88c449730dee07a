/** The waits worth trying, likeliest first. They only seed a bisection, so a useless one costs nothing but time. */
import { EPOCH } from "../../schedule/epoch.ts";
import {
  COARSE_DURATIONS,
  DAY,
  HOUR,
  MINUTE,
  ROUND_DURATIONS,
  SECOND,
} from "../../schedule/round-durations.ts";
import type { Subject } from "../../trace/trace.ts";

const MAX_NUMBERS = 24;
const PRODUCT = /(?<![\w.])\d[\d_]*(\.\d+)?(e\d+)?(\s*\*\s*\d[\d_]*(e\d+)?)*/g;

/** The durations that the scenario's parameters and the numbers in its text may stand for. */
export function durationsIn({ origin, params }: Subject): number[] {
  const written = (origin.kind === "file" ? Object.values(origin.sources) : []).flatMap((text) =>
    Array.from(text.matchAll(PRODUCT), ([product]) =>
      product.split("*").reduce((total, factor) => total * Number(factor.replaceAll("_", "")), 1),
    ),
  );
  const numbers = [...new Set([...Object.values(params), ...written])].filter((number) => number > 0);
  return numbers
    .slice(0, MAX_NUMBERS)
    .flatMap((number) =>
      number < SECOND ? [number, number * SECOND, number * MINUTE] : [number, number * SECOND],
    )
    .map(Math.round);
}

/** How far ahead of `now` each number in the text lies, if it reads as a time in seconds or milliseconds. */
export function timesIn(text: string, now: number): number[] {
  const stamps = [
    ...Array.from(text.matchAll(/(?<![\d.])(\d{13}|\d{10}(?!\d))/g), ([digits]) =>
      Number(digits.padEnd(13, "0")),
    ),
    ...Array.from(text.matchAll(/\d{4}-\d\d-\d\dT[\d:.]+Z/g), ([date]) => Date.parse(date)),
  ];
  const waits = stamps.map((stamp) => stamp - now).filter((wait) => wait > 0 && wait < now / 10);
  return [...new Set(waits)].slice(0, MAX_NUMBERS);
}

/** `ends` are moments that the code may count back from, such as an expiry. */
export function candidateWaits(
  durations: readonly number[],
  ends: readonly number[],
  latest: number,
): number[] {
  const waits = [
    latest,
    ...ends.flatMap((end) => [end, end + 1]),
    // One millisecond more is past a threshold, whether the code tests it with `>` or `>=`.
    ...[...COARSE_DURATIONS, ...durations].map((ms) => ms + 1),
    ...durations,
    ...ends
      .slice(0, 3)
      .flatMap((end) => [...durations, ...COARSE_DURATIONS].flatMap((ms) => [end - ms + 1, end - ms - 1])),
    ...ROUND_DURATIONS.map((ms) => ms + 1),
  ];
  return [...new Set(waits)].filter((ms) => ms > 0 && ms <= latest);
}

/** Each hour of a day, and each day of a month, as a wait from midnight on the first. */
export const CALENDAR: readonly number[] = [
  ...Array.from({ length: 23 }, (_, hour) => (hour + 1) * HOUR),
  ...[1, 2, 3, 4, 5, 6, 14, 30].map((days) => days * DAY),
];

/** The last millisecond of 2028, in UTC and in the local time zone. It is a Sunday's, so it ends every kind of period. */
export const PERIOD_ENDS: readonly number[] = [
  ...new Set([Date.UTC(2029, 0), new Date(2029, 0).getTime()]),
].map((time) => time - 1 - EPOCH);
