import { expect, test } from "vitest";
import { searchLesson } from "../search-lesson.ts";

test("with a node down, everyone who keeps trying pays", async () => {
  const settings = { faults: { "node-down": 1 }, params: { timeout: 2000 } };
  const { outcomes } = await searchLesson("redlock", "default", settings);
  expect(outcomes.map(({ value }) => value)).toEqual([0]);
});

test("the time check defeats a pause during acquisition, so only one after it breaks the lock", async () => {
  const tripwire = ({ now, params }) => {
    let start: number | undefined;
    return {
      now() {
        start ??= now();
        return now();
      },
      async holding(_lock, section) {
        if (now() - start >= params.lease) throw new Error("entered after its lease");
        await section();
      },
    };
  };
  expect((await searchLesson("redlock", "default", { faults: { pause: 1 }, tripwire })).verdict).toBe(
    "holds",
  );
});
