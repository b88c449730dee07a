// broken --faults none
// Two requests WATCH on the process's one connection, so the first EXEC clears the second's WATCH.
import Redis from "ioredis";

const client = new Redis();

export default {
  oneProcess: true,
  addresses: ["localhost:6379"],
  async thread() {
    await client.watch("n");
    const n = Number(await client.get("n"));
    return !!(await client
      .multi()
      .set("n", n + 1)
      .exec());
  },
  async check({ redis, results }) {
    if (Number(await redis.get("n")) < results.filter(({ value }) => value).length)
      return "an update was lost";
  },
};
