import { expect, test } from "vitest";
import { OVERCHARGED } from "../kit/complaints.ts";
import { searchLesson } from "../search-lesson.ts";

test("ten threads always end at 0", async () => {
  const { outcomes } = await searchLesson("lua-atomic", "default", { threads: 10 });
  expect(outcomes.map(({ value }) => value)).toEqual([0]);
});

test("a lost reply charges twice", async () => {
  const { violations } = await searchLesson("lua-atomic", "default", { faults: { "lost-reply": 1 } });
  expect(violations[0].trace.ending).toMatchObject({ outcome: -100, complaint: OVERCHARGED });
});
