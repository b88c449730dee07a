// broken
// The nearer an entry is to its expiry, the likelier a reader is to refresh it, and nothing stops two.
export default {
  setup: ({ redis }) => redis.set("entry", "old", "EX", 600),
  async thread({ redis }) {
    const left = await redis.pttl("entry");
    if (left < 0 || -200 * Math.log(Math.random()) < left) return "cached";
    await redis.set("entry", "new", "EX", 600);
    return "refreshed";
  },
  check({ results }) {
    if (results.filter(({ value }) => value === "refreshed").length > 1) return "refreshed twice";
  },
};
