// broken
// The same as random-seat, where the buyers are two requests to one process.
export default {
  oneProcess: true,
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
