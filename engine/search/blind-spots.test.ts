/** Bugs that hide where a search is tempted not to look. */
import { describe, expect, test } from "vitest";
import { explore } from "./explore.ts";
import { programOf, unlocked } from "./fixtures/programs.ts";
import { searchWording } from "./wording/wording.ts";

const search = (scenario, options, threads) => explore(programOf(scenario, { threads }), options);
const broken = async (...given) => (await search(...given)).violations.map(({ property }) => property);

describe("a section that waits for nothing", () => {
  const guardedBy = (acquire) => ({
    async thread({ redis, holding }) {
      if (!(await acquire(redis))) return;
      await holding("lock", async () => "charged");
      await redis.del("lock");
    },
  });

  test("can have two threads inside", async () => {
    const getThenSet = async (redis) => !(await redis.get("lock")) && redis.set("lock", 1);
    expect(await broken(guardedBy(getThenSet))).toEqual(["two-holders"]);
  });

  test("can be paused in", async () => {
    const leased = guardedBy((redis) => redis.set("lock", 1, "PX", 50, "NX"));
    expect(await broken(leased)).toEqual([]);
    expect(await broken(leased, { faults: { pause: 1 } })).toEqual(["two-holders"]);
  });
});

describe("a lease kept as a timestamp", () => {
  const stamped = (takeOver, ...expiry) => ({
    async thread({ redis, now, holding }) {
      if (!(await redis.set("lock", now(), "NX", ...expiry))) {
        const since = await redis.get("lock");
        if (!since || now() - since < 1000 || !(await takeOver(redis, since, now()))) return;
      }
      await holding("lock", () => redis.incr("n"));
    },
  });
  const swap = async (redis, since, now) => (await redis.getset("lock", now)) === since;
  const replace = async (redis, _, now) => (await redis.del("lock")) && redis.setnx("lock", now);

  test("is outlasted by a pause", async () => {
    const report = await search(stamped(swap), { faults: { pause: 1 } });
    expect(report).toMatchObject({ verdict: "broken", bounds: { longWhileMs: 86_400_001 } });
  });

  test("can be stale to threads that arrive after a crash", async () => {
    expect(await broken(stamped(replace), { faults: { crash: 1 } }, 3)).toEqual(["two-holders"]);
    expect(await broken(stamped(swap), { faults: { crash: 1 } }, 3)).toEqual([]);
  });

  test("can be stale before a longer TTL ends", async () => {
    expect(await broken(stamped(replace, "PX", 60_000), { faults: { crash: 1 } }, 3)).toEqual([
      "two-holders",
    ]);
  });
});

describe("reading id", () => {
  test("keeps threads interchangeable while it changes nothing", async () => {
    const reading = { ...unlocked, thread: (context) => unlocked.thread({ ...context }) };
    const [report, plain] = [await search(reading, {}, 6), await search(unlocked, {}, 6)];
    expect([report.states, report.outcomes]).toEqual([plain.states, plain.outcomes]);
  });

  test("tells them apart when it matters to the last one only, and late", async () => {
    async function thread({ id, redis }) {
      if ((await redis.incr("n")) === 2 && id === 3) throw new Error("the fourth came second");
    }
    expect(await broken({ thread }, {}, 4)).toEqual(["error"]);
  });
});

test("a long poll is followed to its end, unless a depth is given", async () => {
  async function thread({ redis, sleep }) {
    while (!(await redis.set("lock", 1, "PX", 3000, "NX"))) await sleep(10);
  }
  expect(await search({ thread })).toMatchObject({ verdict: "holds", bounds: { limits: { depth: 800 } } });
  expect(await search({ thread }, { limits: { depth: 400 } })).toMatchObject({ stoppedBy: "depth" });
});

test("a thread that sends nothing is remarked on, whatever set-up and the check send", async () => {
  const { idle } = searchWording("en");
  const scenario = {
    setup: ({ redis }) => redis.set("n", 1),
    check: async ({ redis }) => (await redis.get("gone")) ?? undefined,
  };
  expect(idle([await search({ ...scenario, thread() {} })])).toContain("No thread sent a command");
  expect(idle([await search({ ...scenario, thread: ({ redis }) => redis.get("n") })])).toBeUndefined();
});

test("a verdict that nothing checked says so", async () => {
  const thread = ({ redis }) => redis.incr("n");
  expect(await search({ thread, judgedBy: ["error"] })).toMatchObject({ verdict: "holds", unchecked: true });
  expect(await search({ thread })).not.toHaveProperty("unchecked");
  expect(await search({ thread, check() {} })).not.toHaveProperty("unchecked");
  expect(await search({ thread, locks: ["n", "lock:*"] })).toMatchObject({ unusedLocks: ["lock:*"] });
  expect(() => programOf({ thread, judgedBy: ["check"] })).toThrow("has none");
});

test("a pause before a thread's last reply keeps its subscription open", async () => {
  async function thread({ redis }) {
    const heard = await redis.publish("news", "hello");
    await redis.duplicate().subscribe("news");
    if (heard) throw new Error("somebody was listening");
  }
  expect(await broken({ thread }, { faults: { pause: 1 } })).toEqual(["error"]);
});

test("opaque tokens that tie in a sorted set are put in order by Redis, so they are not renamed", async () => {
  async function thread({ redis, token, holding }) {
    const me = token();
    await redis.zadd("queue", 0, me);
    if ((await redis.zrank("queue", me)) === 0) await holding("turn", () => redis.ping());
  }
  expect(await broken({ thread, opaqueTokens: true })).toEqual(["two-holders"]);
});

test.each([
  ["a Date", () => ({ at: new Date(0) })],
  ["an Error", () => new Error("duplicate")],
  ["NaN", () => [Number.NaN]],
  ["a Promise", ({ redis }) => ({ won: redis.setnx("k", 1) })],
  ["a Buffer", () => Buffer.from("a")],
])("%s in a result would not reach check as it is, and is refused", async (name, thread) => {
  await expect(search({ thread, check() {} })).rejects.toThrow(`JSON value: ${name} would`);
  expect((await search({ thread })).verdict).toBe("holds");
});

test("a tally in params is an error, not a count that stays at 0", async () => {
  expect(await broken({ params: { hits: 0 }, thread: ({ params }) => params.hits++ })).toEqual(["error"]);
});
