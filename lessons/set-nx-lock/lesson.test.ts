import { expect, test } from "vitest";
import { searchLesson } from "../search-lesson.ts";

test("ten threads always end at 0", async () => {
  const { outcomes } = await searchLesson("set-nx-lock", "default", { threads: 10 });
  expect(outcomes.map(({ value }) => value)).toEqual([0]);
});

test("with a short timeout threads give up, and count as unpaid", async () => {
  const params = { work: 100, timeout: 50 };
  const { verdict, outcomes } = await searchLesson("set-nx-lock", "default", { threads: 3, params });
  expect(verdict).toBe("holds");
  expect(outcomes.map(({ value }) => value)).toEqual([200]);
});
