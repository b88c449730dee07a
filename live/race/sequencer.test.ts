import fc from "fast-check";
import { expect, test } from "vitest";
import { Sequencer } from "./sequencer.ts";

test("stamps run in order however they arrive, and a note follows every stamp read before it", () => {
  const stamps = Array.from({ length: 12 }, (_, index) => index + 1);
  const arrivals = fc.shuffledSubarray(stamps, { minLength: stamps.length });
  const check = (order) => {
    const ran = [];
    const sequencer = new Sequencer(expect.unreachable);
    for (const [index, stamp] of order.entries()) {
      sequencer.at(stamp, () => ran.push(stamp));
      sequencer.now(() => expect(ran.at(-1)).toBe(Math.max(...order.slice(0, index + 1))));
    }
    expect(ran).toEqual(stamps);
  };
  fc.assert(fc.property(arrivals, check), { seed: 1 });
});

test("a counter that starts again fails the run", () => {
  const errors = [];
  const sequencer = new Sequencer((error) => errors.push(error.code));
  for (const stamp of [1, 2, 1]) sequencer.at(stamp);
  expect(errors).toEqual(["redis-down"]);
});
