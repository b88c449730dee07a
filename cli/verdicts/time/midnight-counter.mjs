// broken
// The date is read twice, so at midnight yesterday's counter is left without a TTL.
const today = () => `visits:${new Date().toISOString().slice(0, 10)}`;

export default {
  threads: 1,
  async thread({ redis }) {
    const key = today();
    await redis.incr(key);
    await redis.expire(today(), 7 * 86_400);
    return key;
  },
  async check({ redis, results: [{ status, value }] }) {
    if (status === "returned" && (await redis.ttl(value)) === -1) return "a counter never expires";
  },
};
