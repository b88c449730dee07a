import { expect, test } from "vitest";
import { searchLesson } from "../search-lesson.ts";

test("nothing is lost, but anywhere from one thread to all of them pay", async () => {
  const { verdict, outcomes } = await searchLesson("try-lock", "default", { threads: 4 });
  expect(verdict).toBe("holds");
  expect(outcomes.map(({ value }) => value).sort()).toEqual([0, 100, 200, 300]);
});
