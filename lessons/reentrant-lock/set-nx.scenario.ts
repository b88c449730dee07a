import { defineScenario } from "racelab";
import { deduct, lockedBank, release } from "racelab/kit";

export default defineScenario({
  ...lockedBank({ lease: 400 }),
  threads: 3,
  judgedBy: ["deadlock", "check", "error"],

  async thread(thread) {
    const { redis, params } = thread;
    const me = thread.token();
    const lock = () =>
      thread.retry(() =>
        redis.set("lock", me, "PX", params.lease, "NX"),
      );
    const unlock = () => release(redis, "lock", me);

    await lock(); // in checkout()
    await lock(); // in pay(), which checkout() calls
    await deduct(thread);
    await unlock();
    await unlock();
    return "paid";
  },
});
