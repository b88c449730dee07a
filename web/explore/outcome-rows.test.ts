import { expect, it } from "vitest";
import { outcomeRows } from "./outcome-rows.ts";

const found = (value, schedules) => ({ value, wrong: { schedules, schedule: [] } });

it("puts exact and measured shares on one axis, and keeps an outcome that only live runs reached", () => {
  const rows = outcomeRows({ schedules: "6", outcomes: [found(100, "4"), found(0, "2")] }, [
    { outcome: 100, runs: 3, verdict: "broken" },
    { outcome: 20, runs: 1, verdict: "broken" },
  ]);
  expect(rows).toMatchObject([
    { outcome: 0, exactShare: expect.closeTo(1 / 3), liveShare: 0 },
    { outcome: 20, found: undefined, exactShare: undefined, liveShare: 0.25 },
    { outcome: 100, exactShare: expect.closeTo(2 / 3), liveShare: 0.75 },
  ]);
});

it("gives the right and the wrong schedules of one outcome a row each", () => {
  const outcomes = [{ value: 100, right: { schedules: "3" }, wrong: { schedules: "1" } }];
  expect(
    outcomeRows({ schedules: "4", outcomes }, [{ outcome: 100, verdict: "holds", runs: 5 }]),
  ).toMatchObject([
    { outcome: 100, verdict: "holds", exactShare: 0.75, runs: 5 },
    { outcome: 100, verdict: "broken", exactShare: 0.25, runs: 0 },
  ]);
});

it("gives shares of counts beyond the largest double, and none of unbounded ones", () => {
  const zeros = "0".repeat(400);
  const [huge] = outcomeRows({ schedules: `4${zeros}`, outcomes: [found(0, `1${zeros}`)] }, []);
  const [unbounded] = outcomeRows({ schedules: null, outcomes: [found(0, "2")] }, []);
  expect(huge.exactShare).toBeCloseTo(0.25);
  expect(unbounded.exactShare).toBeUndefined();
});
