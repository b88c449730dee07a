// holds --faults none
// Two workers wait for one job. Redis gives it to the one that has waited longer.
export default {
  threads: 3,
  async thread({ redis, id, sleep }) {
    await sleep(id * 1000);
    if (id === 2) return void (await redis.lpush("jobs", "job"));
    return (await redis.brpop("jobs", 10)) !== null;
  },
  check: ({ results }) =>
    results[0].value && !results[1].value ? undefined : "the later worker got the job",
};
