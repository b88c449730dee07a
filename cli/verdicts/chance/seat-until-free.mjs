// holds
// A buyer draws seats until SET NX gives one.
export default {
  threads: 3,
  async thread({ redis, id }) {
    for (;;) {
      const seat = `seat:${Math.floor(Math.random() * 100)}`;
      if (await redis.set(seat, id, "NX")) return seat;
    }
  },
  check({ results }) {
    const sold = results.flatMap(({ status, value }) => (status === "returned" ? value : []));
    if (new Set(sold).size < sold.length) return "a seat was sold twice";
  },
};
