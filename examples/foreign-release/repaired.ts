import { defineScenario } from "racelab";

const RELEASE = `
  if redis.call("GET", KEYS[1]) == ARGV[1] then
    return redis.call("DEL", KEYS[1])
  end`;

// The lock names its owner, and only the owner deletes it. A paused holder still outlives its lease.
export default defineScenario({
  threads: 3,
  locks: ["lock"],
  async thread({ redis, retry, token }) {
    const owner = token();
    await retry(() => redis.set("lock", owner, "PX", 1000, "NX"));
    await redis.incr("reports");
    await redis.eval(RELEASE, 1, "lock", owner);
  },
});
