// broken
// The stock is cached for five minutes, and is on sale in the evening only.
export default {
  setup: ({ redis }) => redis.set("stock", 1, "EX", 300),
  async thread({ redis }) {
    if (new Date().getUTCHours() < 18 || (await redis.get("stock")) < 1) return "no";
    await redis.decr("stock");
    return "sold";
  },
  check({ results }) {
    if (results.filter(({ value }) => value === "sold").length > 1) return "oversold";
  },
};
