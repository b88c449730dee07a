import { expect, test } from "vitest";
import saved from "./fixtures/keyring.v1.json";
import { keyringSchema } from "./keyring.ts";

test("a keyring in format 1 opens whole", () => {
  expect(keyringSchema.parse(saved)).toEqual(saved);
});

test("an unsent request that is no longer understood costs nobody their key", () => {
  const place = { ...saved.places.FGH567, unsent: { old: { type: "shout" } } };
  expect(keyringSchema.parse({ ...saved, places: { FGH567: place } })).toEqual({
    ...saved,
    places: { FGH567: { ...place, unsent: {} } },
  });
});
