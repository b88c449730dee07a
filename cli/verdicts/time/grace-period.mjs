// broken
// The first request opens a trial. Others get one extension, from 20 to 25 s into it.
export default {
  threads: 3,
  async thread({ redis }) {
    if (await redis.setnx("opened", Date.now())) return "opened";
    const seconds = (Date.now() - (await redis.get("opened"))) / 1000;
    if (seconds < 20 || seconds > 25 || (await redis.get("extended"))) return "nothing";
    await redis.set("extended", 1);
    return "extended";
  },
  check({ results }) {
    if (results.filter(({ value }) => value === "extended").length > 1) return "extended twice";
  },
};
