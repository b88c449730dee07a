import { setImmediate } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { explore } from "../../engine/search/explore.ts";
import { virtualProgram } from "../../engine/thread/virtual-program.ts";
import { lessonOf, lessons, loadRunnable, loadSource } from "../../lessons/catalog.ts";
import { loadCode } from "./load-code.ts";
import { grade } from "./marking.ts";

const search = async (source, faults) =>
  explore(
    source.kind === "code"
      ? await loadCode(source, setImmediate)
      : virtualProgram(await loadRunnable(source.lesson, source.variant, source), setImmediate),
    { faults },
  );

describe.each(lessons.map((lesson) => [lesson.id, lesson]))("the exercise of %s", (id, lesson) => {
  test("is passed by the lesson's fix, and not by its broken code or by doing nothing", async () => {
    const passes = async (code) => (await grade(code, lesson, search)).passed;
    expect({
      fix: await passes(await loadSource(lesson.fix.lesson, lesson.fix.variant)),
      broken: await passes(await loadSource(id, lesson.challengeVariant)),
      idle: await passes("export default { thread() {} }"),
    }).toEqual({ fix: true, broken: false, idle: false });
  });
});

test("the learner's own check, set-up and list of properties count for nothing", async () => {
  const code = (await loadSource("unlocked")).replace(
    /\}\);\s*$/,
    'check() {}, setup() {}, outcome: () => 0, judgedBy: ["stuck"] });',
  );
  const { passed, searches } = await grade(code, lessonOf("unlocked"), search);
  expect(passed).toBe(false);
  expect(searches[0].violations.map(({ property }) => property)).toEqual(["check"]);
});
