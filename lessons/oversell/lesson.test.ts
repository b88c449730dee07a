import { expect, test } from "vitest";
import { searchLesson } from "../search-lesson.ts";

test.each([
  ["check-then-decr", [-2, -1, 0]],
  ["unguarded-script", [-2]],
  ["guarded-script", [0]],
])("four buyers of two items: %s leaves %j", async (variant, stocks) => {
  const { outcomes } = await searchLesson("oversell", variant, { threads: 4 });
  expect(outcomes.map(({ value }) => value).sort((a, b) => a - b)).toEqual(stocks);
});
