// holds --faults none --late
// A lock with a day's lease and a random back-off. A waiter gives up after three tries.
import { setTimeout } from "node:timers/promises";

const RELEASE = `if redis.call("GET", KEYS[1]) == ARGV[1] then redis.call("DEL", KEYS[1]) end`;

export default {
  async thread({ redis, holding }) {
    const owner = `${Date.now()}-${Math.random().toString(16).slice(2)}`;
    for (let attempt = 0; attempt < 3; attempt++) {
      if (await redis.set("lock", owner, "EX", 86_400, "NX")) {
        await holding("lock", () => redis.incr("work"));
        return redis.eval(RELEASE, 1, "lock", owner);
      }
      await setTimeout(50 + Math.random() * 50);
    }
  },
};
