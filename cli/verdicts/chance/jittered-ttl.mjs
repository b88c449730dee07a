// holds
// The jitter spreads expiries, and never makes a TTL that Redis would reject.
export default {
  async thread({ redis }) {
    if (await redis.get("page")) return;
    await redis.set("page", "text", "EX", 1 + Math.floor(Math.random() * 7200));
  },
  async check({ redis }) {
    if ((await redis.ttl("page")) === -1) return "the page never expires";
  },
};
