/** The search moves the clock in a few long strides. A counterexample should ask for no more time than it needs. */
import type { Move, Schedule } from "../schedule/move.ts";

/** Only the last stretches of time are shortened, since a trace with polling has hundreds. */
const MAX_SHRUNK = 2;

/** `lengths` gives the milliseconds of each move that may be shortened. `breaks` plays a schedule. */
export async function shrink(
  schedule: Schedule,
  lengths: readonly (number | undefined)[],
  breaks: (schedule: Schedule) => Promise<boolean>,
): Promise<Schedule> {
  let shrunk = schedule;
  const long = [...lengths.entries()].filter(([, ms = 0]) => ms > 1);
  for (const [index, length = 0] of long.slice(-MAX_SHRUNK)) {
    const base = shrunk;
    const lasting = (ms: number) => base.with(index, { ...base[index], ms } as Move);
    let [tooShort, enough] = [0, length];
    // Most are as short as they can be already, which the first try shows.
    for (let ms = length - 1; ms > tooShort; ms = Math.floor((tooShort + enough) / 2)) {
      if (await breaks(lasting(ms))) enough = ms;
      else tooShort = ms;
    }
    if (enough < length) shrunk = lasting(enough);
  }
  return shrunk;
}
