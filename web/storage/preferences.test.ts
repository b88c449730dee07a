import { expect, test } from "vitest";
import saved from "./fixtures/preferences.v1.json";
import { preferencesSchema } from "./preferences.ts";

test("preferences saved in format 1 open", () => {
  expect(preferencesSchema.parse(saved)).toMatchObject({ language: "zh", theme: "dark" });
});
