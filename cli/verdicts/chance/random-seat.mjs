// broken
// Two buyers pick one of 100 seats at random. About once in 100 runs it is the same one.
export default {
  async thread({ redis, id }) {
    const seat = `seat:${Math.floor(Math.random() * 100)}`;
    if (await redis.exists(seat)) return null;
    await redis.set(seat, id);
    return seat;
  },
  check({ results }) {
    const sold = results.map(({ value }) => value).filter(Boolean);
    if (new Set(sold).size < sold.length) return "a seat was sold twice";
  },
};
