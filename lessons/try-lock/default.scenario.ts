import { defineScenario } from "racelab";
import { deduct, lockedBank, release } from "racelab/kit";

export default defineScenario({
  ...lockedBank({ lease: 1000 }),

  async thread(thread) {
    const { redis } = thread;
    const { lease } = thread.params;
    const me = thread.token();
    if (await redis.set("lock", me, "PX", lease, "NX")) {
      await deduct(thread);
      await release(redis, "lock", me);
      return "paid";
    }
    return "busy";
  },
});
