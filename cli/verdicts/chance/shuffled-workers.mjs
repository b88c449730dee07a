// broken --faults none
// Each dispatcher shuffles 500 workers and books the first free one, with a check and then a write.
export default {
  async thread({ redis, id }) {
    const workers = Array.from({ length: 500 }, (_, worker) => worker);
    for (let at = workers.length - 1; at > 0; at--) {
      const other = Math.floor(Math.random() * (at + 1));
      [workers[at], workers[other]] = [workers[other], workers[at]];
    }
    for (const worker of workers) {
      if (await redis.exists(`busy:${worker}`)) continue;
      await redis.set(`busy:${worker}`, id);
      return worker;
    }
  },
  check: ({ results: [first, second] }) =>
    first.value === second.value ? "a worker was booked twice" : null,
};
