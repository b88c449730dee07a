// broken
// Everyone takes results[0] to be thread 0's.
export default {
  setup: ({ redis }) => redis.mset("a", 100, "b", 0),
  async thread({ redis, id }) {
    if (id === 0) return { total: (await redis.mget("a", "b")).reduce((sum, n) => sum + Number(n), 0) };
    await redis.set("a", 0);
    await redis.set("b", 100);
    return "moved";
  },
  check: ({ results }) => (results[0].value?.total < 100 ? "the reader saw money vanish" : undefined),
};
