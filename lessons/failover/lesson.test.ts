import { expect, test } from "vitest";
import { searchLesson } from "../search-lesson.ts";

test("promotion makes two holders with no lease ending", async () => {
  const { violations } = await searchLesson("failover", "default", { faults: { failover: 1 } });
  const { events, violations: found } = violations.find(({ property }) => property === "two-holders").trace;
  const before = events.slice(0, found[0].seq);
  expect(before.find(({ kind }) => kind === "failover").writes).toMatchObject([{ key: "lock", value: null }]);
  expect(before.map(({ kind }) => kind)).not.toContain("expiry");
});
