// broken
// Any error is taken for "over quota". Only a command that fails leads to that path.
export default {
  async thread({ redis }) {
    try {
      return (await redis.incr("calls")) > 100 ? 429 : 200;
    } catch {
      return 429;
    }
  },
  check: ({ results }) =>
    results.some(({ value }) => value === 429) ? "refused far below the quota" : undefined,
};
