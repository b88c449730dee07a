// broken --faults crash=1
// BLPOP hands the job over. If the worker dies before it records the job, the job is nowhere.
export default {
  async thread({ redis, id, sleep }) {
    if (id === 1) return void (await sleep(100).then(() => redis.rpush("jobs", "job")));
    const popped = await redis.blpop("jobs", 1);
    if (popped) await redis.sadd("done", popped[1]);
  },
  async check({ redis, results }) {
    if (results[1].status === "returned" && !(await redis.exists("jobs", "done"))) return "the job was lost";
  },
};
