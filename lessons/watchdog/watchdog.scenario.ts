import { defineScenario } from "racelab";
import {
  deduct,
  lockedBank,
  redissonLock,
} from "racelab/kit";

const RENEW = `-- renew
  if redis.call("HEXISTS", KEYS[1], ARGV[1]) == 1 then
    return redis.call("PEXPIRE", KEYS[1], ARGV[2])
  end
  return 0`;

export default defineScenario({
  ...lockedBank({ lease: 600, work: 700 }),
  threads: 3,

  async thread(thread) {
    const { redis } = thread;
    const { lease } = thread.params;
    const rlock = redissonLock(thread, lease);
    await rlock.lock();
    const stop = thread.every(lease / 3, async () => {
      const args = ["lock", rlock.owner, lease];
      if (!(await redis.eval(RENEW, 1, ...args))) stop();
    });

    await deduct(thread); // outlasts the lease

    stop();
    await rlock.unlock();
    return "paid";
  },
});
