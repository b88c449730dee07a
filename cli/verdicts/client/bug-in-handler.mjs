// broken
// The fallback for an unreachable cache has never run, and cannot.
const log = { warn() {} };

export default {
  threads: 1,
  async thread({ redis }) {
    try {
      return await redis.get("banner");
    } catch (error) {
      log.warning(error);
      return null;
    }
  },
};
