// holds
// A seat is held by a field of a hash that expires after a day.
const HOLD = `
  if redis.call("HSETNX", KEYS[1], ARGV[1], ARGV[2]) == 0 then return 0 end
  return redis.call("HEXPIRE", KEYS[1], 86400, "FIELDS", 1, ARGV[1])[1]`;

export default {
  thread: ({ redis, token }) => redis.eval(HOLD, 1, "seats", "12A", token()),
  check: ({ results }) => (results.filter(({ value }) => value === 1).length > 1 ? "held twice" : undefined),
};
