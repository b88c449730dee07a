import { expect, test } from "vitest";
import { loadTexts } from "./catalog.ts";
import { answerTo } from "./prediction.ts";
import { searchLesson } from "./search-lesson.ts";

test.each([
  ["unlocked", "default", {}, "lost-deduction"],
  ["lua-atomic", "default", { "lost-reply": 1 }, "overcharged"],
  ["missing-nx", "upsert", {}, "two-holders"],
  ["missing-nx", "xx", {}, "none-served"],
  ["plain-del", "del", { pause: 1 }, "foreign-release"],
  ["deadlock", "any-order", {}, "deadlock"],
  ["oversell", "check-then-decr", {}, "broken"],
])("a counterexample to %s (%s, %j) bears out %s", async (id, variant, faults, answer) => {
  const { choices } = await loadTexts(id, "en");
  const { trace } = (await searchLesson(id, variant, { faults })).violations.at(-1);
  expect(answerTo(choices, trace)).toBe(answer);
  expect(answerTo(choices, { ...trace, ending: undefined })).toBeUndefined();
});
