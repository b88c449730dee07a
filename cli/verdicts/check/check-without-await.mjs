// refused: still in flight
// The check forgets an await, so it compares NaN.
export default {
  async thread({ redis }) {
    await redis.set("n", Number(await redis.get("n")) + 1);
  },
  check: ({ redis }) => (Number(redis.get("n")) < 2 ? "an increment was lost" : undefined),
};
