// holds
// A digest goes out at most once in 24 hours, by a timestamp that one script compares and sets.
const CLAIM = `
  if tonumber(ARGV[1]) - tonumber(redis.call("GET", KEYS[1]) or 0) < 86400000 then return 0 end
  redis.call("SET", KEYS[1], ARGV[1])
  return 1`;

export default {
  threads: 3,
  async thread({ redis, id }) {
    if (await redis.eval(CLAIM, 1, "digest:sent", Date.now())) await redis.sadd("senders", id);
  },
  async check({ redis }) {
    if ((await redis.scard("senders")) > 1) return "two digests went out";
  },
};
