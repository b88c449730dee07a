import { defineScenario } from "racelab";
import { lockedBank } from "racelab/kit";

const RELEASE = `
  if redis.call("GET", KEYS[1]) == ARGV[1] then
    return redis.call("DEL", KEYS[1])
  end
  return 0`;

export default defineScenario({
  ...lockedBank({ lease: 2000, timeout: 60_000 }),

  async thread(thread) {
    const { redis, params } = thread;
    const { amount, lease, timeout } = params;
    const me = thread.token();
    const locked = await thread.retry(
      () => redis.set("lock", me, "PX", lease, "NX"),
      { timeout },
    );
    if (!locked) return "gave up";

    await thread.holding("lock", async () => {
      const balance = Number(await redis.get("balance"));
      await thread.work(params.work);
      await redis.set("balance", balance - amount);
    });
    await redis.eval(RELEASE, 1, "lock", me);
    return "paid";
  },
});
