import { defineScenario } from "racelab";
import {
  deduct,
  lockedBank,
  redissonLock,
} from "racelab/kit";

export default defineScenario({
  ...lockedBank({ lease: 600, work: 700 }),
  threads: 3,

  async thread(thread) {
    const { lease } = thread.params;
    const rlock = redissonLock(thread, lease);
    await rlock.lock();

    await deduct(thread); // outlasts the lease

    await rlock.unlock();
    return "paid";
  },
});
