// holds --faults pause=1
// Each minute admits one request, and the check counts by minute too.
export default {
  threads: 3,
  async thread({ redis }) {
    const key = `rate:${Math.floor(Date.now() / 60_000)}`;
    const [[, count]] = await redis.multi().incr(key).expire(key, 86_400).exec();
    return count === 1 ? key : null;
  },
  check({ results }) {
    const admitted = results.flatMap(({ status, value }) => (status === "returned" && value) || []);
    if (new Set(admitted).size < admitted.length) return "a minute admitted two";
  },
};
