// holds --faults none
// Options that came after Redis 7.0 are no errors. Only the thread whose compare-and-set wins gets the prize.
export default {
  async setup({ redis }) {
    await redis.zadd("scores", 10, "ada", 20, "bob");
    await redis.hset("players", "ada", 1, "bob", 1);
    await redis.set("prize", "open");
  },
  async thread({ redis }) {
    const [, names] = await redis.call("HSCAN", "players", 0, "NOVALUES");
    const [rank] = await redis.call("ZREVRANK", "scores", names.sort().at(-1), "WITHSCORE");
    return rank === 0 && (await redis.call("SET", "prize", "taken", "IFEQ", "open")) === "OK";
  },
  check: ({ results }) => (results.filter(({ value }) => value).length === 1 ? undefined : "not one winner"),
};
