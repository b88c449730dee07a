// broken
// The lost update, with no check.
export default {
  async thread({ redis }) {
    await redis.set("n", Number(await redis.get("n")) + 1);
  },
};
