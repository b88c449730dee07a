import { expect, test } from "vitest";
import { LOST_DEDUCTION } from "../kit/complaints.ts";
import { searchLesson } from "../search-lesson.ts";

test("an update is lost with no fault at all", async () => {
  const { violations } = await searchLesson("lease-expiry", "default");
  const { ending } = violations.find(({ property }) => property === "check").trace;
  expect(ending).toMatchObject({ outcome: 100, complaint: LOST_DEDUCTION });
});
