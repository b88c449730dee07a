import { expect, test } from "vitest";
import { NOBODY_ACQUIRED } from "../kit/complaints.ts";
import { searchLesson } from "../search-lesson.ts";

test("without NX, every thread's first attempt succeeds", async () => {
  const { violations } = await searchLesson("missing-nx", "upsert", { threads: 3 });
  const attempts = violations[0].trace.events.filter(({ command }) => command?.[1] === "lock");
  expect(attempts.map(({ reply }) => reply)).toEqual(["OK", "OK", "OK"]);
});

test("with XX, nobody ever gets the lock", async () => {
  const { violations, outcomes } = await searchLesson("missing-nx", "xx", { threads: 3 });
  expect(violations[0].message).toBe(NOBODY_ACQUIRED);
  expect(outcomes.map(({ value }) => value)).toEqual([300]);
});
