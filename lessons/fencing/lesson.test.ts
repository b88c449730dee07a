import { expect, test } from "vitest";
import { LOST_DEDUCTION } from "../kit/complaints.ts";
import { searchLesson } from "../search-lesson.ts";

const settings = { threads: 3, faults: { pause: 1 } };

test("fencing only the write loses an update, though no write is refused", async () => {
  const { ending } = (await searchLesson("fencing", "write-only", settings)).violations[0].trace;
  expect(ending.complaint).toBe(LOST_DEDUCTION);
  expect(ending.results.map(({ value }) => value)).toEqual(["paid", "paid", "paid"]);
});

test("fencing the read too keeps the money right, even with two holders", async () => {
  const { verdict, observations, outcomes } = await searchLesson("fencing", "read-and-write", settings);
  expect(verdict).toBe("holds");
  expect(observations.map(({ property }) => property)).toEqual(["two-holders"]);
  // 100 is left where the overtaken holder was refused.
  expect(outcomes.map(({ value }) => value).sort()).toEqual([0, 100]);
});
