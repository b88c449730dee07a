// broken --faults none
// The producer looks for its job in the queue to confirm the push. A worker that was waiting has taken it by then.
export default {
  async thread({ redis, id }) {
    if (id === 0) return void (await redis.blmove("jobs", "active", "LEFT", "RIGHT", 5));
    await redis.rpush("jobs", "job");
    if ((await redis.lpos("jobs", "job")) === null) await redis.rpush("jobs", "job");
  },
  async check({ redis }) {
    if ((await redis.llen("jobs")) + (await redis.llen("active")) > 1) return "the job was queued twice";
  },
};
