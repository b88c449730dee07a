import { expect, test } from "vitest";
import { programOf } from "../search/fixtures/programs.ts";
import { memoised } from "./memoised.ts";

test("code runs again only for new replies, or at a new time if it read the time", async () => {
  let runs = 0;
  const program = memoised(
    programOf({
      async thread({ redis, now }) {
        runs++;
        return (await redis.get("k")) ?? now();
      },
    }),
  );
  const answer = async (reply, now) => {
    const run = program.spawn({ kind: "thread" }, { id: 0, symbolicTokens: false });
    await run.feed({ kind: "start" }, now);
    const { snapshot } = await run.feed({ kind: "reply", connection: 0, reply }, now);
    return [snapshot.result.value, runs];
  };
  expect(await answer("a", 1)).toEqual(["a", 1]);
  expect(await answer("a", 2)).toEqual(["a", 1]);
  expect(await answer(null, 1)).toEqual([1, 2]);
  expect(await answer(null, 2)).toEqual([2, 3]);
  expect(await answer(null, 1)).toEqual([1, 3]);
});
