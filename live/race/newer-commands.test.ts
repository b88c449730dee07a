import { setImmediate } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { scheduleOf } from "../../engine/playback/from-live.ts";
import { playSchedule } from "../../engine/playback/position.ts";
import { virtualProgram } from "../../engine/thread/virtual-program.ts";
import { BACKENDS, rigFor, runnableOf } from "../fixtures/rig.ts";
import { replay } from "../replay/replay.ts";
import { race } from "./race.ts";

describe.each(BACKENDS)("a race on %s", (_, choice) => {
  const rig = rigFor(choice);

  test("follows streams, bitmaps, bytes and large integers, and its trace replays", async () => {
    const scenario = {
      threads: 1,
      async thread({ redis }) {
        await redis.xgroup("CREATE", "log", "group", "$", "MKSTREAM");
        const id = await redis.xadd("log", "*", "n", 1);
        await redis.xreadgroup("GROUP", "group", "me", "STREAMS", "log", ">");
        await redis.setbit("seen", 0, 1);
        await redis.eval(
          'return redis.call("SET", redis.call("GET", KEYS[1]), cmsgpack.pack(2^40))',
          1,
          "seen",
        );
        await redis.get("seen");
        await redis.incrby("large", "9007199254740993");
        return redis.xack("log", "group", id);
      },
      check() {},
    };
    const { trace, differences } = await race(rig.runner, runnableOf(scenario));
    expect([trace.ending.results[0].value, differences]).toEqual([1, []]);
    const replies = trace.events.map(({ reply }) => reply);
    expect(replies).toEqual(expect.arrayContaining(["\udc80", { integer: "9007199254740993" }]));
    expect((await replay(rig.runner, trace)).comparison.status).toBe("confirmed");
    expect(await rig.redis.keys("*")).toEqual([]);
  });

  test("can be continued on the model after a random draw and a wait that timed out", async () => {
    const runnable = runnableOf({
      threads: 1,
      setup: ({ redis }) => redis.sadd("pool", ..."abcdefghij"),
      thread: async ({ redis }) => [await redis.spop("pool"), await redis.blpop("nothing", 0.01)],
      check() {},
    });
    const { trace, differences } = await race(rig.runner, runnable);
    const program = virtualProgram(runnable, setImmediate);
    const { trace: repeated } = await playSchedule(program, await scheduleOf(program, trace));
    expect([repeated.ending.results, differences]).toEqual([trace.ending.results, []]);
  });
});
