import { defineScenario } from "racelab";
import { lockedBank, release } from "racelab/kit";

export default defineScenario({
  ...lockedBank({ lease: 200, work: 300 }),
  threads: 4,

  async thread(thread) {
    const { redis, params } = thread;
    const { amount, lease, work } = params;
    const me = thread.token();
    await thread.retry(() =>
      redis.set("lock", me, "PX", lease, "NX"),
    );

    await thread.holding("lock", async () => {
      const balance = Number(await redis.get("balance"));
      await thread.work(work); // a slow call
      await redis.set("balance", balance - amount);
    });
    await release(redis, "lock", me);
    return "paid";
  },
});
