// holds --faults crash=1
// Increments are spread over random shards, and it does no harm when two pick the same.
const SHARDS = 8;

export default {
  threads: 3,
  thread: ({ redis }) => redis.incr(`count:${Math.floor(Math.random() * SHARDS)}`),
  async check({ redis, results }) {
    const counts = await redis.mget(Array.from({ length: SHARDS }, (_, shard) => `count:${shard}`));
    const total = counts.reduce((sum, count) => sum + Number(count), 0);
    if (total < results.filter(({ status }) => status === "returned").length) return "a count was lost";
  },
};
