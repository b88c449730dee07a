import { expect, test } from "vitest";
import { lessonProgram, steer } from "../../engine/trace/analysis/fixtures/runs.ts";
import { mustBreak } from "./must-break.ts";

test.each([
  ["unlocked", "default", "1", false],
  ["unlocked", "default", "1 2", true],
  ["lua-atomic", "default", "lost-reply1", true],
  ["try-lock", "always-success", "1", false],
  ["try-lock", "always-success", "1 2", true],
  ["setnx-expire", "two-commands", "1 crash1", true],
  ["setnx-expire", "two-commands", "1 1 crash1", false],
  ["fencing", "write-only", "1 1 pause1 tick 2 2", false],
  ["fencing", "write-only", "1 1 pause1 tick 2 2 wake1 1", true],
])("%s (%s) after %s must break: %s", async (id, variant, moves, expected) => {
  const position = await steer(lessonProgram(id, variant), moves);
  expect(position.trace.verdict).toBe("incomplete");
  expect(await mustBreak(position)).toBe(expected);
});
