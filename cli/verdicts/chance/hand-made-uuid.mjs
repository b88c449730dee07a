// holds --faults none
// A UUID from Math.random, with a short id beside it.
const uuid = () =>
  "xxxxxxxx-xxxx-4xxx-xxxx-xxxxxxxxxxxx".replace(/x/g, () => ((Math.random() * 16) | 0).toString(16));

export default {
  threads: 3,
  async thread({ redis }) {
    const ids = [Math.random().toString(36).substring(7), uuid()];
    await redis.sadd("ids", ...ids);
    return ids;
  },
  check({ results }) {
    const ids = results.flatMap(({ status, value }) => (status === "returned" ? value : []));
    if (new Set(ids).size < ids.length) return "two ids are the same";
  },
};
