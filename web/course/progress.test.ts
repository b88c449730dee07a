import { expect, test } from "vitest";
import saved from "./fixtures/progress.v1.json";
import savedLater from "./fixtures/progress.v2.json";
import {
  hasReached,
  isFinished,
  markPrediction,
  predict,
  progress,
  progressSchema,
  reach,
} from "./progress.ts";

test("progress saved in format 1 opens", () => {
  const opened = progressSchema.parse(saved);
  expect(isFinished(opened, "unlocked")).toBe(true);
  expect(isFinished(opened, "set-nx-lock")).toBe(false);
  expect(hasReached(opened, "set-nx-lock", "broke")).toBe(true);
});

test("progress saved in format 2 opens unchanged", () => {
  expect(progressSchema.parse(savedLater)).toEqual(savedLater);
});

test("a milestone counts once, even where nothing can be stored", () => {
  reach("unlocked", "broke");
  reach("unlocked", "broke");
  expect(progress.get().lessons).toEqual({ unlocked: ["broke"] });
});

test("a guess is marked by the first race after it, until there is a new guess", () => {
  const prediction = () => progress.get().predictions["retry-twice"];
  markPrediction("retry-twice", "holds");
  expect(prediction()).toBeUndefined();
  predict("retry-twice", "overcharged");
  markPrediction("retry-twice", "overcharged");
  markPrediction("retry-twice", "holds");
  expect(prediction()).toEqual({ guess: "overcharged", answer: "overcharged" });
  predict("retry-twice", "holds");
  expect(prediction()).toEqual({ guess: "holds" });
});
