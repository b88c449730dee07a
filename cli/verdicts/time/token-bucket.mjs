// broken --faults none
// The bucket starts empty and gains a token a minute. Reading and writing it are two steps.
export default {
  setup: ({ redis }) => redis.hset("bucket", "tokens", 0, "at", Date.now()),
  async thread({ redis }) {
    const now = Date.now();
    const bucket = await redis.hgetall("bucket");
    const tokens = Math.min(10, Number(bucket.tokens) + (now - bucket.at) / 60_000);
    if (tokens < 1) return null;
    await redis.hset("bucket", "tokens", tokens - 1, "at", now);
    return Math.floor(tokens);
  },
  check({ results }) {
    if (results.every(({ value }) => value === 1)) return "one token admitted two requests";
  },
};
