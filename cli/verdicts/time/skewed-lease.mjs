// broken --faults clock-skew=1
// The lease is a timestamp from the client's own clock.
const TAKE = `
  if tonumber(redis.call("GET", KEYS[1]) or 0) > tonumber(ARGV[1]) then return 0 end
  redis.call("SET", KEYS[1], ARGV[1] + 30000)
  return 1`;

export default {
  async thread({ redis, holding }) {
    if (await redis.eval(TAKE, 1, "lease", Date.now())) await holding("lease", () => redis.incr("work"));
  },
};
