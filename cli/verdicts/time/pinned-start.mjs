// holds
// The offer is open for an hour, and the scenario is about that hour.
export default {
  startAfter: 0,
  setup: ({ redis }) => redis.set("closes", Date.now() + 3_600_000),
  thread: async ({ redis, id }) => Date.now() < (await redis.get("closes")) && redis.sadd("entries", id),
  check({ results }) {
    if (results.some(({ value }) => value === false)) return "an entry was turned away";
  },
};
