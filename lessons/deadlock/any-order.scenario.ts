import { defineScenario } from "racelab";
import { accounts, acquire, release } from "racelab/kit";

export default defineScenario({
  ...accounts({ lease: 1000, work: 50 }),
  judgedBy: ["deadlock", "check", "error"],

  async thread(thread) {
    const { redis, id, params } = thread;
    const [from, to] =
      id % 2 ? ["bob", "ann"] : ["ann", "bob"];
    const locks = [`lock:${from}`, `lock:${to}`];
    const me = thread.token();
    for (const lock of locks) {
      await acquire(thread, lock, me);
      await thread.work(params.work);
    }

    const [a, b] = await redis.mget(from, to);
    await redis.mset({
      [from]: Number(a) - 100,
      [to]: Number(b) + 100,
    });
    for (const lock of locks) {
      await release(redis, lock, me);
    }
    return "transferred";
  },
});
