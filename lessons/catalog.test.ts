import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { InputError } from "../engine/scenario/errors.ts";
import { project, searchFile } from "../runtime/node/fixtures/project.ts";
import { featured, lessons, loadRunnable, loadSource, loadTexts, variantOf } from "./catalog.ts";
import { checkRanges, PARAMETERS } from "./parameters.ts";
import { searchLesson } from "./search-lesson.ts";

const folder = (path) => readdirSync(new URL(path, import.meta.url), { withFileTypes: true });

/** Every text, by its path. */
function leaves(value, path = "") {
  if (typeof value === "string") return [[path, value]];
  return Object.entries(value).flatMap(([key, inner]) => leaves(inner, `${path}/${key}`));
}

const resultsIn = ({ verdict, violations, outcomes }) => ({
  verdict,
  broken: violations.map(({ property }) => property),
  outcomes: outcomes.map(({ value }) => JSON.stringify(value)).sort(),
});

test("the course lists every lesson's folder once", () => {
  const folders = folder(".").filter(
    (entry) => entry.isDirectory() && !["kit", "marking"].includes(entry.name),
  );
  expect(lessons.map(({ id }) => id).sort()).toEqual(folders.map(({ name }) => name).sort());
});

test("each chapter's lessons are together", () => {
  const starts = lessons.filter(({ chapter }, index) => chapter !== lessons[index - 1]?.chapter);
  expect(new Set(starts.map(({ chapter }) => chapter)).size).toBe(starts.length);
});

test("the home page has its three races", () => {
  expect(featured.map(({ id }) => id)).toEqual(["unlocked", "set-nx-lock", "lua-atomic"]);
});

test.each([
  [["nope"], /no lesson "nope".*unlocked, set-nx-lock/],
  [["missing-nx", "nope"], /no variant "nope".*upsert, xx, nx/],
  [["set-nx-lock", undefined, { params: { lease: 2001 } }], /lease must be .* 1 to 2000, not 2001/],
  [["unlocked", undefined, { params: { amount: 1.5 } }], /amount must be a whole number/],
  [["unlocked", undefined, { params: { lease: 100 } }], /lease/],
])("refuses %j, naming the cause", async (request, message) => {
  await expect(loadRunnable(...request)).rejects.toThrow(message);
  await expect(loadRunnable(...request)).rejects.toBeInstanceOf(InputError);
});

describe.each(lessons)("$id", (lesson) => {
  const names = lesson.variants.map(({ name }) => name);

  test("lists each of its scenarios as a variant", () => {
    const files = folder(lesson.id).filter(({ name }) => name.endsWith(".scenario.ts"));
    expect(files.map(({ name }) => name).sort()).toEqual(names.map((name) => `${name}.scenario.ts`).sort());
    expect(names).toContain(lesson.challengeVariant);
  });

  test("has every text in both languages", async () => {
    const { complaints: _en, ...en } = await loadTexts(lesson.id, "en");
    const { complaints: _zh, ...zh } = await loadTexts(lesson.id, "zh");
    expect(leaves(zh).map(([path]) => path)).toEqual(leaves(en).map(([path]) => path));
    expect(Object.keys(en.variants)).toEqual(names);
    expect(Object.keys(en.choices).length).toBeGreaterThan(1);
    for (const [path, text] of [...leaves(en), ...leaves(zh)]) {
      expect(text, path).toMatch(/^[^`]*(`[^`]+`[^`]*)*$/);
      expect(text.trim(), path).not.toBe("");
    }
    for (const [path, text] of leaves(zh).filter(([path]) => !/^\/(title|button|variants)/.test(path))) {
      expect(text, path).toMatch(/\p{Script=Han}/u);
    }
  });

  test.each(names)("%s fits a projector, and imports only what the playground has", async (name) => {
    const source = await loadSource(lesson.id, name);
    expect(source.split("\n").filter((line) => line.length > 60)).toEqual([]);
    for (const [, from] of source.matchAll(/from "(.*)"/g))
      expect(["racelab", "racelab/kit"]).toContain(from);
  });

  test.each(names)("%s runs as a user's file, with the lesson's own results", async (name) => {
    const settings = { threads: 2, faults: lesson.faults };
    const asFile = await searchFile(project(await loadSource(lesson.id, name)), settings);
    expect(asFile.outcomes).not.toEqual([]);
    expect(resultsIn(asFile)).toEqual(resultsIn(await searchLesson(lesson.id, name, settings)));
  });

  test.each(names)("%s has defaults within their ranges at any thread count", async (name) => {
    for (const threads of [1, 1000]) {
      const params = variantOf(lesson.id, name).raceFault?.params;
      const { subject } = await loadRunnable(lesson.id, name, { threads, params });
      expect(Object.keys(PARAMETERS)).toEqual(expect.arrayContaining(Object.keys(subject.params)));
      expect(() => checkRanges(subject.params)).not.toThrow();
    }
  });
});
