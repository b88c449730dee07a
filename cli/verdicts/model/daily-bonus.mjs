// broken
// GETBIT and then SETBIT, where SETBIT's own reply would have said who was first.
export default {
  async thread({ redis }) {
    if (await redis.getbit("bonus", 4711)) return false;
    await redis.setbit("bonus", 4711, 1);
    return true;
  },
  check: ({ results }) =>
    results.filter(({ value }) => value === true).length > 1 ? "paid twice" : undefined,
};
