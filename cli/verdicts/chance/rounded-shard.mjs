// broken
// Rounding now and then picks a shard past the last.
const SHARDS = 64;

export default {
  thread: ({ redis, id }) => redis.sadd(`online:${Math.round(Math.random() * SHARDS)}`, id),
  async check({ redis }) {
    if (await redis.exists(`online:${SHARDS}`)) return "a user is in a shard that nobody reads";
  },
};
