// broken
// A job falls due in 2 s. Two pollers that arrive after that both take it.
export default {
  setup: ({ redis }) => redis.zadd("due", Date.now() + 2000, "job"),
  async thread({ redis }) {
    const [job] = await redis.zrangebyscore("due", 0, Date.now(), "LIMIT", 0, 1);
    if (!job) return null;
    await redis.zrem("due", job);
    return job;
  },
  check({ results }) {
    if (results.filter(({ value }) => value === "job").length > 1) return "the job ran twice";
  },
};
