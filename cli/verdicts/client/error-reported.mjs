// holds
// A failed command is reported to the caller, after cleaning up. That is no bug.
export default {
  async thread({ redis, id }) {
    try {
      await redis.hset(`draft:${id}`, "text", "hello");
      await redis.sadd("drafts", id);
    } catch (cause) {
      await redis.srem("drafts", id);
      throw new Error("The draft could not be saved.", { cause });
    }
  },
  async check({ redis }) {
    for (const id of await redis.smembers("drafts"))
      if (!(await redis.exists(`draft:${id}`))) return "a listed draft is missing";
  },
};
