import { expect, test } from "vitest";
import { searchLesson } from "../search-lesson.ts";

test("the pause that removes another's lock falls between GET and DEL", async () => {
  const { violations } = await searchLesson("get-then-del", "two-commands", { faults: { pause: 1 } });
  const { events, violations: found } = violations[0].trace;
  const { seq, threads } = found.find(({ property }) => property === "foreign-release");
  const steps = events
    .slice(0, seq + 1)
    .filter(({ thread, kind }) => thread === threads[0] && (kind === "command" || kind === "pause"))
    .map(({ kind, command }) => command?.join(" ") ?? kind);
  expect(steps.slice(-3)).toEqual(["GET lock", "pause", "DEL lock"]);
});
