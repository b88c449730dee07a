import { expect, test } from "vitest";
import saved from "./fixtures/progress.v1.json";
import { hasReached, isFinished, progress, progressSchema, reach } from "./progress.ts";

test("progress saved in format 1 opens", () => {
  const opened = progressSchema.parse(saved);
  expect(isFinished(opened, "unlocked")).toBe(true);
  expect(isFinished(opened, "set-nx-lock")).toBe(false);
  expect(hasReached(opened, "set-nx-lock", "broke")).toBe(true);
});

test("a milestone counts once, even where nothing can be stored", () => {
  reach("unlocked", "broke");
  reach("unlocked", "broke");
  expect(progress.get().lessons).toEqual({ unlocked: ["broke"] });
});
