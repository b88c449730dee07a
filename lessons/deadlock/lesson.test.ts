import { expect, test } from "vitest";
import { searchLesson } from "../search-lesson.ts";

test("opposite orders block each other until a lease ends", async () => {
  const report = await searchLesson("deadlock", "any-order");
  const { events, violations, ending } = report.violations.find(
    ({ property }) => property === "deadlock",
  ).trace;
  const { seq, threads } = violations[0];
  expect(threads.toSorted()).toEqual([0, 1]);
  const next = events.slice(seq + 1).find(({ kind, writes }) => kind === "expiry" || writes?.length);
  expect(next.kind).toBe("expiry");
  expect(ending.results.map(({ status }) => status)).toEqual(["returned", "returned"]);
});
