import { expect, test } from "vitest";
import { searchLesson } from "../search-lesson.ts";

const settings = { threads: 3, faults: { crash: 1 } };

test("a crash between the two commands leaves TTL −1, and locks the rest out", async () => {
  const { ending } = (await searchLesson("setnx-expire", "two-commands", settings)).violations[0].trace;
  expect(ending.exchanges).toContainEqual({ node: 0, command: ["TTL", "lock"], reply: -1 });
  expect(ending.results.map(({ status, value }) => value ?? status).sort()).toEqual([
    "crashed",
    "gave up",
    "gave up",
  ]);
});

test("with one command, both survivors of any crash go on to pay", async () => {
  const { outcomes } = await searchLesson("setnx-expire", "atomic", settings);
  expect(outcomes.map(({ value }) => value).sort()).toEqual([0, 100]);
});
