// broken
// A lock whose age Lua reads from TIME. A holder that is slow for two seconds loses it.
const ACQUIRE = `
  local t = redis.call("TIME")
  local now = t[1] * 1000 + math.floor(t[2] / 1000)
  local since = tonumber(redis.call("GET", KEYS[1]))
  if since and now - since < 2000 then return 0 end
  redis.call("SET", KEYS[1], string.format("%.0f", now))
  return 1`;

export default {
  async thread({ redis }) {
    if (!(await redis.eval(ACQUIRE, 1, "lock")) || (await redis.get("sent"))) return false;
    await redis.set("sent", 1);
    return true;
  },
  check: ({ results }) =>
    results.filter(({ value }) => value === true).length > 1 ? "sent twice" : undefined,
};
