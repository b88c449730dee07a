// broken
// Sleeping for different times only makes the lost update rare.
export default {
  threads: 3,
  async thread({ redis, id }) {
    await new Promise((resolve) => setTimeout(resolve, 500 * id));
    await redis.set("count", Number(await redis.get("count")) + 1);
  },
  async check({ redis, results }) {
    const counted = results.filter(({ status }) => status === "returned").length;
    if ((await redis.get("count")) < counted) return "a count was lost";
  },
};
