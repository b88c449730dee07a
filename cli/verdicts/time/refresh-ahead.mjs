// broken
// An entry is refreshed once under 10 s are left. Two readers in that band both do it.
export default {
  setup: ({ redis }) => redis.set("entry", 1, "EX", 12),
  async thread({ redis }) {
    const left = await redis.ttl("entry");
    if (left <= 0 || left >= 10) return "cached";
    await redis.set("entry", 2, "EX", 12);
    return "refreshed";
  },
  check({ results }) {
    if (results.filter(({ value }) => value === "refreshed").length > 1) return "refreshed twice";
  },
};
