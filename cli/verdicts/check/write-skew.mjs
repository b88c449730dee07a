// broken: "serial"
// No check. Each doctor leaves the rota if the other is still on it.
export default {
  setup: ({ redis }) => redis.sadd("on-call", "a", "b"),
  async thread({ redis, id }) {
    if ((await redis.scard("on-call")) > 1) await redis.srem("on-call", ["a", "b"][id]);
  },
};
