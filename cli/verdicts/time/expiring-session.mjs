// broken
// A session that lasts a day can expire between the two commands.
export default {
  threads: 1,
  setup: ({ redis }) => redis.set("session", '{"user":"ada"}', "EX", 86_400),
  async thread({ redis }) {
    if (!(await redis.exists("session"))) return "anonymous";
    return JSON.parse(await redis.get("session")).user;
  },
  check() {},
};
