import { expect, test } from "vitest";
import { searchLesson } from "../search-lesson.ts";

test.each([
  [2, "6"],
  [3, "90"],
  [10, "2375880867360000"],
])("%i threads have (2N)!/2^N schedules", async (threads, schedules) => {
  expect((await searchLesson("unlocked", "default", { threads })).schedules).toBe(schedules);
});

test("ten threads can end anywhere from 900 to 0, and only 0 is right", async () => {
  const { outcomes } = await searchLesson("unlocked", "default", { threads: 10 });
  const wrong = outcomes.filter(({ failsCheck }) => failsCheck).map(({ value }) => value);
  expect(wrong.sort()).toEqual([100, 200, 300, 400, 500, 600, 700, 800, 900]);
  expect(outcomes.find(({ value }) => value === 0)).toMatchObject({
    schedules: "3628800",
    failsCheck: false,
  });
});
