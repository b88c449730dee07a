// holds
// Two tokens that are not text, and differ only in bytes that UTF-8 has no meaning for, stay different.
export default {
  async thread({ redis, id }) {
    const token = Buffer.from([0xac, 0xf0 + id]);
    await redis.setnx("leader", token);
    return token.equals(await redis.getBuffer("leader"));
  },
  check: ({ results }) =>
    results.filter(({ value }) => value === true).length > 1 ? "two leaders" : undefined,
};
