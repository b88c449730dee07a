import { defineScenario } from "racelab";
import {
  checkBalance,
  checkSomeoneAcquired,
  deduct,
  lockedBank,
  release,
} from "racelab/kit";

export default defineScenario({
  ...lockedBank({ lease: 500, timeout: 1000 }),
  check: (end) =>
    checkSomeoneAcquired(end) ?? checkBalance(end),

  async thread(thread) {
    const { redis, params } = thread;
    const me = thread.token();
    const opt = { ttl: params.lease, if: "NX" } as const;
    const locked = await thread.retry(
      () => redis.set("lock", me, "PX", opt.ttl),
      { timeout: params.timeout },
    );
    if (!locked) return "gave up";

    await deduct(thread);
    await release(redis, "lock", me);
    return "paid";
  },
});
