// holds
// The README's example, repaired. The script takes the money once for each request, however often it is sent.
const WITHDRAW = `if redis.call("SADD", KEYS[2], ARGV[1]) == 1 then redis.call("DECRBY", KEYS[1], 100) end`;

export default {
  threads: 3,
  setup: ({ redis }) => redis.set("balance", 300),
  thread: ({ redis, token }) => redis.eval(WITHDRAW, 2, "balance", "paid", token()),
  async check({ redis, results }) {
    const paid = results.filter(({ status }) => status === "returned").length;
    if (Number(await redis.get("balance")) > 300 - 100 * paid) return "a deduction was lost";
  },
};
