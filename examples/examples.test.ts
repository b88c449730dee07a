import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { searchFile } from "../runtime/node/fixtures/project.ts";
import { EXAMPLES, fileOf } from "./catalog.ts";

describe.each(EXAMPLES)("$name", ({ name, faults, property }) => {
  test(`the broken form breaks ${property}`, async () => {
    const { violations } = await searchFile(fileOf(name, "broken"), { faults });
    expect(violations.map((violation) => violation.property)).toContain(property);
  });

  test("the repaired form holds", async () => {
    expect(await searchFile(fileOf(name, "repaired"), { faults })).toMatchObject({ verdict: "holds" });
  });
});

test("every folder is in the catalog", () => {
  const folders = readdirSync(import.meta.dirname, { withFileTypes: true }).filter(
    (one) => one.isDirectory() && one.name !== "programs",
  );
  expect(folders.map(({ name }) => name).sort()).toEqual(EXAMPLES.map(({ name }) => name).sort());
});
