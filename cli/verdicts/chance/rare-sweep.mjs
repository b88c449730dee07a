// broken --faults none
// One request in a thousand moves the counter into the total, and loses what arrives meanwhile.
export default {
  async thread({ redis }) {
    await redis.incr("recent");
    if (Math.random() >= 0.001) return;
    await redis.incrby("total", await redis.get("recent"));
    await redis.set("recent", 0);
  },
  async check({ redis, threads }) {
    const [recent, total] = await redis.mget("recent", "total");
    if (Number(recent) + Number(total) !== threads) return "the count is wrong";
  },
};
