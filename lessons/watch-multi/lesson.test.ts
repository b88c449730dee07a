import { expect, test } from "vitest";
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
