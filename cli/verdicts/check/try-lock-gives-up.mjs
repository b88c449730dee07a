// holds --faults none
// No check. A thread that finds the lock taken gives up, which no serial run does, but it wrote nothing.
export default {
  threads: 3,
  async thread({ redis, token }) {
    if (!(await redis.set("lock", token(), "PX", 30_000, "NX"))) return "busy";
    await redis.set("n", Number(await redis.get("n")) + 1);
    await redis.del("lock");
  },
};
