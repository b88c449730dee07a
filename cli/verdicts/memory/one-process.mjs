// broken
// Two requests to one process, with a cache in memory. It breaks when the reader arrives first.
const cache = new Map();

async function read(redis) {
  if (cache.has("price")) return cache.get("price");
  const price = await redis.get("price");
  await redis.incr("misses");
  cache.set("price", price);
  return price;
}

async function write(redis) {
  await redis.set("price", "new");
  cache.delete("price");
}

export default {
  oneProcess: true,
  setup: ({ redis }) => redis.set("price", "old"),
  thread: ({ redis, id }) => (id === 0 ? write(redis) : read(redis)),
  check: () => (cache.get("price") === "old" ? "the cache is stale for good" : undefined),
};
