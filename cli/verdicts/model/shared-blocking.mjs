// broken --faults none
// The worker blocks the process's only connection, so the producer's push waits behind it until it times out.
export default {
  oneProcess: true,
  async thread({ redis, id }) {
    return id === 0 ? (await redis.brpop("jobs", 1)) !== null : redis.lpush("jobs", "job");
  },
  check: ({ results }) => (results[0].value ? undefined : "the worker never got the job"),
};
