import { describe, expect, test } from "vitest";
import { playSchedule } from "../playback/position.ts";
import { explore, exploreEachFault, worstOf } from "./explore.ts";
import { bank, locked, programOf, unlocked } from "./fixtures/programs.ts";

const search = (scenario, options, threads) => explore(programOf(scenario, { threads }), options);
const atMost =
  (most, value) =>
  ({ results }) =>
    results.filter((result) => result.value === value).length > most ? `too many were ${value}` : undefined;

describe("late threads", () => {
  const staggered = (scenario, gap = 10) => ({
    ...scenario,
    async thread(context) {
      await context.work(context.id * gap);
      return scenario.thread(context);
    },
  });

  test("undo a sleep that hides a race, and leave the counts as they were", async () => {
    expect(await search(staggered(unlocked), {}, 3)).toMatchObject({ verdict: "holds", schedules: "1" });
    const report = await search(staggered(unlocked), { late: true }, 3);
    expect(report).toMatchObject({ verdict: "broken", schedules: "1", violations: [{ delayMs: 10 }] });
    const { trace } = await playSchedule(
      programOf(staggered(unlocked), { threads: 3 }),
      report.violations[0].trace.schedule,
    );
    expect(trace.verdict).toBe("broken");
  });

  test("can all meet, however they were staggered", async () => {
    async function thread({ redis }) {
      const seen = await redis.get("n");
      await redis.set("n", 1);
      return seen ?? "first";
    }
    const report = await search(staggered({ thread, check: atMost(3, "first") }), { late: true }, 4);
    expect(report.verdict).toBe("broken");
  });

  test("do not outlast a lease, even by sleeping afterwards", async () => {
    async function thread({ redis, sleep }) {
      while (!(await redis.set("lock", 1, "PX", 100, "NX"))) await sleep(30);
      const balance = await redis.get("balance");
      await sleep(40);
      await redis.set("balance", balance - 100);
      await redis.del("lock");
      return "paid";
    }
    expect((await search({ ...bank, thread }, { late: true })).verdict).toBe("holds");
    expect((await search({ ...bank, thread }, { faults: { pause: 1 } })).verdict).toBe("broken");
    expect((await search(locked, { late: true }, 3)).verdict).toBe("holds");
  });

  test("are sampled where a waiter could poll for ever", async () => {
    async function thread(context) {
      while (!(await context.redis.setnx("lock", 1))) await context.sleep(10);
      await unlocked.thread(context);
      await context.redis.del("lock");
      return "paid";
    }
    const report = await search({ ...bank, thread }, { late: true }, 3);
    expect(report).toMatchObject({ verdict: "holds", assumptions: ["lateness-sampled"] });
  });

  test("are in the default plan only where the code has timers", async () => {
    const lateSearches = async (scenario) =>
      (await exploreEachFault(programOf(scenario))).filter(({ bounds }) => bounds.late).length;
    expect([await lateSearches(unlocked), await lateSearches(staggered(unlocked))]).toEqual([0, 1]);
  });
});

describe("the length of a delay", () => {
  const once = (seconds) => ({
    thread: async ({ redis }) => (await redis.set("request", 1, "EX", seconds, "NX")) && "charged",
    check: atMost(1, "charged"),
  });

  test("is stated, and sets the verdict only within the bound", async () => {
    const faults = { pause: 1 };
    expect(await search(once(60), { faults })).toMatchObject({
      verdict: "broken",
      violations: [{ delayMs: 60_001 }],
    });
    expect(await search(once(60), { faults, maxDelay: 60 })).toMatchObject({
      verdict: "holds",
      wrongSchedules: "0",
      beyondMaxDelay: [{ property: "check", delayMs: 60_001 }],
    });
    expect((await search(once(86_400), { faults, maxDelay: 90_000 })).verdict).toBe("broken");
  });

  test("bounds a late arrival after any fault", async () => {
    const reports = await exploreEachFault(programOf(once(86_400), { threads: 3 }));
    expect(worstOf(reports).verdict).toBe("holds");
  });

  test("adds up over several deadlines", async () => {
    async function thread({ redis }) {
      await redis.set("other", 1, "EX", 400, "NX");
      return once(700).thread({ redis });
    }
    expect((await search({ ...once(700), thread }, { faults: { pause: 1 } })).verdict).toBe("holds");
  });

  test("leaves out waiting for a dead holder's lease", async () => {
    const waiting = {
      async thread({ redis, retry }) {
        await retry(() => redis.set("lock", 1, "EX", 3600, "NX"));
        if ((await redis.incr("inside")) > 1) throw new Error("the last holder left a mess");
        await redis.multi().decr("inside").del("lock").exec();
      },
    };
    expect(await search(waiting, { faults: { crash: 1 } })).toMatchObject({
      verdict: "broken",
      violations: [{ delayMs: 0 }],
    });
  });
});
