import { defineScenario } from "racelab";
import {
  checkBalance,
  checkExpires,
  deduct,
  lockedBank,
  release,
} from "racelab/kit";

export default defineScenario({
  ...lockedBank({ timeout: 2000 }),
  judgedBy: ["check", "error"],
  check: async (end) =>
    (await checkExpires("lock")(end)) ?? checkBalance(end),

  async thread(thread) {
    const { redis, params } = thread;
    const me = thread.token();
    const locked = await thread.retry(
      () => redis.setnx("lock", me),
      { timeout: params.timeout },
    );
    if (!locked) return "gave up";
    await redis.expire("lock", 1);

    await deduct(thread);
    await release(redis, "lock", me);
    return "paid";
  },
});
