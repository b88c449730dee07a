// holds --faults none
// Redis hands a pushed item to a client that is already blocked, before it runs the DEL.
export default {
  async thread({ redis, id, sleep }) {
    if (id === 0) return (await redis.blpop("signal", 5)) !== null;
    await sleep(1000);
    await redis.rpush("signal", 1);
    await redis.del("signal");
  },
  check: ({ results }) =>
    results.some(({ value }) => value === false) ? "the signal was missed" : undefined,
};
