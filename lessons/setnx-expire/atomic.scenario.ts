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
      () => redis.set("lock", me, "EX", 1, "NX"),
      { timeout: params.timeout },
    );
    if (!locked) return "gave up";

    await deduct(thread);
    await release(redis, "lock", me);
    return "paid";
  },
});
