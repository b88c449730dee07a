import { expect, test } from "vitest";
import { narrator } from "../../engine/trace/analysis/narrator.ts";
import { searchLesson } from "../search-lesson.ts";

const tripwire = () => ({
  async retry(attempt) {
    if (!(await attempt())) throw new Error("aborted");
  },
});

test("on its own connection a payment can be aborted, and has to retry", async () => {
  expect((await searchLesson("watch-multi", "own-connection", { tripwire })).verdict).toBe("broken");
});

test("on a shared connection none ever is, since the other EXEC has cleared its WATCH", async () => {
  expect((await searchLesson("watch-multi", "shared-connection", { tripwire })).verdict).toBe("holds");
});

test("the lost update is explained by the cleared WATCH", async () => {
  const { trace } = (await searchLesson("watch-multi", "shared-connection")).violations[0];
  expect(narrator(trace, "en").summary()).toContain("shared a connection");
});
