// holds
// The check takes the session that setup made for granted, so its expiry an hour later is no finding.
export default {
  setup: ({ redis }) => redis.multi().hset("session", "user", "ada").expire("session", 3600).exec(),
  thread: ({ redis, id }) => redis.hset("session", `tab:${id}`, "open"),
  async check({ redis }) {
    if ((await redis.hget("session", "user")) !== "ada") return "the session lost its user";
  },
};
