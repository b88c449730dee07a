// broken
// The README's example: three withdrawals read the balance and write it back.
export default {
  threads: 3,
  setup: ({ redis }) => redis.set("balance", 300),
  async thread({ redis }) {
    const balance = Number(await redis.get("balance"));
    await redis.set("balance", balance - 100);
  },
  async check({ redis, results }) {
    const paid = results.filter(({ status }) => status === "returned").length;
    if (Number(await redis.get("balance")) > 300 - 100 * paid) return "a deduction was lost";
  },
};
