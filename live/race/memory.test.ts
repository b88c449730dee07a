import { expect, test } from "vitest";
import { rigFor } from "../fixtures/rig.ts";

const rig = rigFor(undefined);
const lanesOf = ({ events }, kind) =>
  events.flatMap((event) => (event.kind === kind ? event.thread : [])).sort();

test("a race's threads call the object that setup and check hold", async () => {
  const { trace } = await rig.race({
    threads: 3,
    shared: () => ({ rows: [] }),
    setup: ({ shared }) => shared.rows.push("first"),
    thread: ({ shared, id }) => shared.rows.push(id),
    outcome: ({ shared }) => shared.rows.toSorted(),
  });
  expect(trace.ending.outcome).toEqual([0, 1, 2, "first"]);
  expect(lanesOf(trace, "call")).toEqual([0, 1, 2]);
});

test("threads in one process share a connection, and keep a lane and a result each", async () => {
  const { trace } = await rig.race({
    threads: 3,
    oneProcess: true,
    async thread({ redis, id }) {
      await redis.incr("n");
      if (id === 1) throw new Error("no");
      return id;
    },
    outcome: ({ redis }) => redis.get("n"),
  });
  expect(trace.ending).toMatchObject({
    outcome: "3",
    results: [{ value: 0 }, { status: "threw" }, { value: 2 }],
  });
  expect([lanesOf(trace, "command"), lanesOf(trace, "end")]).toEqual([
    [0, 1, 2],
    [0, 1, 2],
  ]);
});

test("with no check, a race is compared with threads that take turns", async () => {
  // Each waits until both have read, or alone for a while, so the update is lost in every real race.
  const thread = async ({ redis, retry }) => {
    const n = Number(await redis.get("n"));
    await redis.incr("readers");
    await retry(async () => (await redis.get("readers")) === "2", { timeout: 30_000 });
    await redis.set("n", n + 1);
  };
  const { trace } = await rig.race({ thread });
  expect(trace.ending.serialMismatch).toEqual({ key: "n", actual: "1", serial: "2", writers: [0, 1] });
  expect((await rig.race({ thread: ({ redis }) => redis.incr("n") })).trace.verdict).toBe("holds");
});

test("a check that returns with a command in flight is refused", async () => {
  const check = ({ redis }) => void redis.get("n");
  await expect(rig.race({ thread() {}, check })).rejects.toThrow("still in flight");
});
