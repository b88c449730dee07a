// holds
// The README's example, repaired.
export default {
  threads: 3,
  setup: ({ redis }) => redis.set("balance", 300),
  thread: ({ redis }) => redis.decrby("balance", 100),
  async check({ redis, results }) {
    const paid = results.filter(({ status }) => status === "returned").length;
    if (Number(await redis.get("balance")) > 300 - 100 * paid) return "a deduction was lost";
  },
};
