// broken
// The offer is still open, because Lua formats a timestamp in milliseconds whole. Both threads can claim it.
const OFFER = `redis.call("SET", KEYS[1], string.format("%d", ARGV[1] + 3600000))`;

export default {
  setup: ({ redis }) => redis.eval(OFFER, 1, "offer", Date.now()),
  async thread({ redis }) {
    if (Number(await redis.get("offer")) < Date.now()) return false;
    await redis.del("offer");
    return true;
  },
  check: ({ results }) => (results.filter(({ value }) => value).length > 1 ? "claimed twice" : undefined),
};
