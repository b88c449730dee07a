import { expect, test } from "vitest";
import { searchLesson } from "../search-lesson.ts";

test("a crash leaves a counter that never resets", async () => {
  const { violations } = await searchLesson("rate-limit", "incr-then-expire", { faults: { crash: 1 } });
  expect(violations[0].trace.ending.exchanges).toEqual([{ node: 0, command: ["TTL", "hits"], reply: -1 }]);
});
