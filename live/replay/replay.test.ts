import { setImmediate } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { begin } from "../../engine/playback/position.ts";
import { explore } from "../../engine/search/explore.ts";
import { virtualProgram } from "../../engine/thread/virtual-program.ts";
import { loadRunnable } from "../../lessons/catalog.ts";
import { BACKENDS, rigFor, runnableOf } from "../fixtures/rig.ts";
import { raceLesson } from "../race/race-lesson.ts";
import { upToDate } from "./re-execute.ts";
import { replay } from "./replay.ts";

async function counterexample(lesson, faults) {
  const program = virtualProgram(
    await loadRunnable(lesson, undefined, {
      threads: 2,
      params: lesson === "set-nx-lock" ? { lease: 300 } : {},
    }),
    setImmediate,
  );
  return (await explore(program, { faults })).violations[0].trace;
}

async function modelled(scenario) {
  const start = await begin(virtualProgram(runnableOf({ threads: 1, ...scenario }), setImmediate));
  return (await start.finish(() => 0)).trace;
}

const editing = (trace, seq, change) => ({
  ...trace,
  events: trace.events.with(seq, { ...trace.events[seq], ...change }),
});

describe.each(BACKENDS)("a replay on %s", (_, choice) => {
  const rig = rigFor(choice);

  test("keeps what a check listed with KEYS, without sending it", async () => {
    const recorded = await modelled({
      thread: ({ redis }) => redis.set("lock:1", 1),
      check: async ({ redis }) => `left: ${await redis.keys("lock:*")}`,
    });
    const { trace, comparison } = await replay(rig.runner, recorded);
    expect([comparison, trace.verdict]).toEqual([{ status: "confirmed", compared: 1 }, "broken"]);
  });

  test("sends a blocked command when it was sent, so a wait that a push would have ended is not confirmed", async () => {
    const recorded = await modelled({
      threads: 2,
      async thread({ redis, id, sleep }) {
        if (id === 0) return redis.blpop("signal", 5);
        await sleep(1000);
        await redis.rpush("other", 1);
        await redis.del("signal");
      },
    });
    expect((await replay(rig.runner, recorded)).comparison.status).toBe("confirmed");

    const push = recorded.events.findIndex(({ command }) => command?.[0] === "RPUSH");
    const { differences } = await replay(
      rig.runner,
      editing(recorded, push, { command: ["RPUSH", "signal", "1"] }),
    );
    expect(differences).toMatchObject([
      { command: ["BLPOP", "signal", "5"], expected: null, actual: ["signal", "1"] },
    ]);
  });

  test("asks for the members that were drawn and the IDs that were given, and no others", async () => {
    const recorded = await modelled({
      setup: ({ redis }) => redis.sadd("pool", ..."abcdefghij"),
      async thread({ redis }) {
        await redis.spop("pool");
        const [, [, id]] = await redis.multi().srandmember("pool").xadd("log", "*", "n", 1).exec();
        return redis.xdel("log", id);
      },
      outcome: ({ redis }) => redis.smembers("pool"),
    });
    const { comparison, trace } = await replay(rig.runner, recorded);
    expect([comparison.status, trace.events]).toEqual(["confirmed", recorded.events]);
    expect((await replay(rig.runner, editing(recorded, 0, { reply: "z" }))).comparison.status).toBe(
      "differs",
    );
  });

  test("gives a script the trace's time and draws, and moves a deadline to Redis's clock", async () => {
    const script = `local now = redis.call("TIME")[1]
      redis.call("SET", "lease", 1, "EXAT", now + 60)
      return {now, redis.call("SPOP", "pool"), redis.call("XADD", "log", "*", "n", "\\255\\\\udc80"), redis.call("EXISTS", "lease")}`;
    const recorded = await modelled({
      setup: ({ redis }) => redis.sadd("pool", ..."abcdefghij"),
      async thread({ redis, now }) {
        await redis.eval(script, 0);
        await redis.expireat("pool", Math.floor(now() / 1000) + 60);
        await redis.get("lease");
        return redis.smembers("pool");
      },
    });
    expect(recorded.events[0].reply).toEqual(["1704067200", "a", "1704067200000-0", 1]);
    expect((await replay(rig.runner, recorded)).differences).toEqual([]);
  });

  test.each([
    ["unlocked", {}],
    ["set-nx-lock", { pause: 1 }],
    ["lua-atomic", { "lost-reply": 1 }],
  ])("confirms the counterexample of %s under %j", async (lesson, faults) => {
    const recorded = await counterexample(lesson, faults);
    const { trace, differences, comparison } = await replay(rig.runner, await upToDate(recorded));
    expect([comparison.status, differences]).toEqual(["confirmed", []]);
    expect(trace).toMatchObject({
      mode: "replay",
      verdict: "broken",
      violations: recorded.violations,
      ending: recorded.ending,
    });
    expect(await rig.redis.keys("*")).toEqual([]);
  });

  test("repeats a live race", async () => {
    const live = await raceLesson(rig.runner, { lesson: "set-nx-lock", jitter: 2 });
    expect((await replay(rig.runner, live.trace)).trace).toMatchObject({
      verdict: "holds",
      events: live.trace.events,
    });
  });

  test("reports a reply that differs, and confirms no verdict", async () => {
    const { trace, differences, comparison } = await replay(
      rig.runner,
      editing(await counterexample("unlocked", {}), 0, { reply: "7" }),
    );
    expect(differences).toEqual([
      { phase: "threads", seq: 0, command: ["GET", "balance"], expected: "7", actual: "200" },
    ]);
    expect([comparison.status, trace.verdict, trace.events[0].reply]).toEqual([
      "differs",
      "incomplete",
      "200",
    ]);
  });

  test("judges for itself, whatever verdict the file claims", async () => {
    const recorded = { ...(await counterexample("unlocked", {})), verdict: "holds", violations: [] };
    expect((await replay(rig.runner, recorded)).trace.verdict).toBe("broken");
  });

  test("lets overlapping leases end in their recorded order", async () => {
    const recorded = await modelled({
      async thread({ redis, sleep }) {
        await redis.set("first", 1, "PX", 600);
        await sleep(500);
        await redis.set("second", 1, "PX", 600);
        await sleep(200);
        await redis.mget("first", "second");
        await redis.blpop("nothing", 30);
        await redis.mget("first", "second");
      },
    });
    expect((await replay(rig.runner, recorded)).comparison.status).toBe("confirmed");
  });

  test("is incomplete when a key expires before its turn", async () => {
    const recorded = await modelled({
      async thread({ redis }) {
        await redis.set("brief", 1, "PX", 2);
        await redis.blpop("nothing", 0.001);
        await redis.get("brief");
      },
    });
    // Without `blockedAt`, the pop is sent in its turn and holds the replay up for longer than the key lives.
    const events = recorded.events.map(({ blockedAt, ...event }) => event);
    const { trace, comparison } = await replay(rig.runner, { ...recorded, events });
    expect([comparison.status, trace.verdict]).toEqual(["expired-early", "incomplete"]);
  });

  test("plays an hour's wait by shortening the TTLs", async () => {
    const recorded = await modelled({
      threads: 1,
      async thread({ redis, sleep }) {
        await redis.multi().set("short", 1, "EX", 3600).set("long", 1, "EX", 7200).exec();
        await sleep(3_700_000);
        await redis.mget("short", "long");
      },
    });
    const { trace, comparison } = await replay(rig.runner, recorded);
    expect(comparison.status).toBe("confirmed");
    expect(trace.events.findLast(({ kind }) => kind === "command").reply).toEqual([null, "1"]);
  });

  test("does not wait an hour where shortening a TTL would spoil a WATCH", async () => {
    const recorded = await modelled({
      async thread({ redis, sleep }) {
        await redis.set("key", 1, "EX", 3600);
        await redis.watch("key");
        await sleep(3_700_000);
      },
    });
    const { trace, stoppedBy } = await replay(rig.runner, recorded);
    expect([trace.verdict, stoppedBy.code]).toEqual(["incomplete", "too-long"]);
  });

  test.each([
    [["FLUSHALL"], /FLUSHALL is not sent/],
    [["EVAL", "while true do end", "0"], /script/i],
  ])("refuses a trace with %j before it sends anything", async (command, cause) => {
    const onStart = () => expect.unreachable();
    const recorded = editing(await counterexample("unlocked", {}), 1, { command });
    await expect(replay(rig.runner, recorded, { onStart })).rejects.toThrow(cause);
  });
});

test("a lesson's trace that no longer matches says where", async () => {
  const recorded = await counterexample("unlocked", {});
  await expect(upToDate(editing(recorded, 1, { command: ["GET", "other"] }))).rejects.toThrow(
    /no longer matches.*command 2 is.*other/,
  );
  await expect(upToDate({ ...recorded, schedule: [{ kind: "wake", thread: 0 }] })).rejects.toThrow(
    /no longer matches/,
  );
});
