import { expect, test } from "vitest";
import { lessons, loadTexts } from "./catalog.ts";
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

test("where a lesson's race goes wrong, no one place among the choices is usually the answer", async () => {
  const places = [];
  for (const { id, variants } of lessons) {
    const [{ name, raceFault }] = variants;
    const faults = raceFault ? { [raceFault.kind]: 1 } : {};
    const { violations } = await searchLesson(id, name, { faults, threads: 2 });
    const [{ choices }, translated] = [await loadTexts(id, "en"), await loadTexts(id, "zh")];
    expect(Object.keys(translated.choices)).toEqual(Object.keys(choices));
    const answer = violations.map(({ trace }) => answerTo(choices, trace)).findLast(Boolean);
    if (answer) places.push(Object.keys(choices).indexOf(answer));
  }
  expect(places.length).toBeGreaterThan(lessons.length / 2);
  for (const place of [0, 1, 2])
    expect(places.filter((each) => each === place).length).toBeLessThanOrEqual(places.length / 2);
});
