import { defineScenario } from "racelab";
import { acquire, deduct, lockedBank } from "racelab/kit";

const RELEASE = `
  if redis.call("GET", KEYS[1]) == ARGV[1] then
    return redis.call("DEL", KEYS[1])
  end
  return 0`;

export default defineScenario({
  ...lockedBank({ lease: 400, work: 200 }),
  threads: 4,
  judgedBy: ["foreign-release", "error"],

  async thread(thread) {
    const { redis } = thread;
    const me = thread.token();
    await acquire(thread, "lock", me);
    await deduct(thread);

    await redis.eval(RELEASE, 1, "lock", me);
    return "paid";
  },
});
