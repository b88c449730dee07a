import { defineScenario } from "racelab";
import { lockedBank, release } from "racelab/kit";

const RENEW = `-- renew
  if redis.call("GET", KEYS[1]) == ARGV[1] then
    return redis.call("PEXPIRE", KEYS[1], ARGV[2])
  end
  return 0`;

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
    const stopRenewing = thread.every(lease / 3, () =>
      redis.eval(RENEW, 1, "lock", me, lease),
    );

    await thread.holding("lock", async () => {
      const balance = Number(await redis.get("balance"));
      await thread.work(work); // a slow call
      await redis.set("balance", balance - amount);
    });
    stopRenewing();
    await release(redis, "lock", me);
    return "paid";
  },
});
