// Reported in https://github.com/laravel/framework/issues/26213
import { defineScenario } from "racelab";

// A holder that pauses past its lease deletes the next holder's lock, and lets a third in.
export default defineScenario({
  threads: 3,
  locks: ["lock"],
  async thread({ redis, retry }) {
    await retry(() => redis.set("lock", 1, "PX", 1000, "NX"));
    await redis.incr("reports");
    await redis.del("lock");
  },
});
