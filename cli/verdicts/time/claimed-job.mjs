// holds
// Only the poller whose ZREM succeeds runs the job.
export default {
  setup: ({ redis }) => redis.zadd("due", Math.floor(Date.now() / 1000) + 90, "job"),
  async thread({ redis }) {
    const [job] = await redis.zrangebyscore("due", 0, Date.now() / 1000, "LIMIT", 0, 1);
    return job && (await redis.zrem("due", job)) ? job : null;
  },
  check({ results }) {
    if (results.filter(({ value }) => value === "job").length > 1) return "the job ran twice";
  },
};
