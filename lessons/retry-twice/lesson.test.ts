import { expect, test } from "vitest";
import { searchLesson } from "../search-lesson.ts";

test.each([
  ["plain", [-100, 0]],
  ["idempotent", [0]],
])("with a lost reply, %s ends at %j", async (variant, balances) => {
  const { outcomes } = await searchLesson("retry-twice", variant, { faults: { "lost-reply": 1 } });
  expect(outcomes.map(({ value }) => value).sort()).toEqual(balances);
});
