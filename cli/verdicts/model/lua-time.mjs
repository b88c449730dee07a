// holds --faults none
// A correct limiter: two commands, one after the other, never see the same microsecond.
const ADMIT = `
  local t = redis.call("TIME")
  if redis.call("ZCARD", KEYS[1]) >= 2 then return 0 end
  redis.call("ZADD", KEYS[1], t[1], t[1] .. "." .. t[2])
  return 1`;

export default {
  threads: 1,
  async thread({ redis }) {
    let admitted = 0;
    for (let request = 0; request < 3; request++) admitted += await redis.eval(ADMIT, 1, "window");
    return admitted;
  },
  check: ({ results }) => (results[0].value > 2 ? "three were admitted" : undefined),
};
