// holds
// BLMOVE keeps the job in a second list, so whatever happens to a worker, the job is somewhere.
export default {
  threads: 3,
  async thread({ redis, id }) {
    if (id === 0) return redis.lpush("jobs", "job");
    const job = await redis.blmove("jobs", "active", "RIGHT", "LEFT", 2);
    if (job) await redis.multi().sadd("done", job).lrem("active", 1, job).exec();
  },
  async check({ redis, results }) {
    if (results[0].status === "returned" && !(await redis.exists("jobs", "active", "done")))
      return "the job is lost";
  },
};
