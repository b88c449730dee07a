/** These use the built package, as a user's tests would. */
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { defineScenario, explore, InputError } from "../dist/node/library.js";
import { fileOf } from "../examples/catalog.ts";

test("without a budget it searches each fault, and reports the worst", async () => {
  const { verdict, bounds, searches } = await explore(fileOf("resent-incr", "broken"));
  expect([verdict, bounds.faults]).toEqual(["broken", { "lost-reply": 1 }]);
  expect(searches.map((search) => search.verdict)).toEqual(["holds", "holds", "holds", "broken", "holds"]);
});

test("a failing assertion shows the counterexample", async () => {
  const { assertHolds } = await explore(pathToFileURL(fileOf("session-logout", "broken")), {
    faults: "none",
  });
  expect(assertHolds).toThrow(
    /the session outlived the logout[\s\S]*T1 +T2[\s\S]*DEL session[\s\S]*redis\.del\("session"\)/,
  );
});

test("the assertion passes only on holds", async () => {
  const file = fileOf("session-logout", "repaired");
  expect((await explore(file, { faults: "none" })).assertHolds).not.toThrow();
  expect((await explore(file, { faults: "none", limits: { depth: 1 } })).assertHolds).toThrow("incomplete");
});

test("an object that needs nothing around it is searched, on the virtual clock", async () => {
  const scenario = defineScenario({
    params: { pause: 3_600_000 },
    async thread({ redis, params }) {
      const count = Number(await redis.get("count"));
      await new Promise((resolve) => setTimeout(resolve, params.pause));
      await redis.set("count", count + 1);
    },
    outcome: ({ redis }) => redis.get("count"),
  });
  const { outcomes } = await explore(scenario, { threads: 3, faults: "none" });
  expect(outcomes.map(({ value }) => value)).toEqual(["1"]);
});

test("an object that uses the code around it is refused, naming what it uses", async () => {
  let inside = 0;
  await expect(explore({ thread: () => inside++ })).rejects.toThrow('"thread" uses "inside"');
  await expect(explore({ thread: () => fileOf("a", "broken") })).rejects.toThrow('"thread" uses an import');
  await expect(explore({ thread: (() => {}).bind(null) })).rejects.toThrow("cannot be read");
  await expect(explore(Object.create({ thread() {}, check: () => "broken" }))).rejects.toThrow(
    "plain object",
  );
});

test("locks that no thread ever takes are refused, where they would have held", async () => {
  const thread = ({ redis }) => redis.duplicate({ keyPrefix: "app:" }).set("lock", 1, "NX");
  await expect(explore({ thread, locks: ["lock"] })).rejects.toThrow('No thread ever took "lock"');
});

test.each([
  [{ fault: { crash: 1 } }, '"fault"'],
  [{ faults: { crush: 1 } }, '"crush"'],
  [{ threads: 0 }, '"threads"'],
  [{ limits: { timeMs: Number.NaN } }, "timeMs"],
])("the options %j are refused", async (options, cause) => {
  const error = await explore(fileOf("resent-incr", "broken"), options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(cause);
});
