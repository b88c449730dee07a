// broken --faults lost-reply=1
// This client never re-sends. If the reply is lost it rejects, although Redis ran the command.
import Redis from "ioredis";

const url = process.env.REDIS_URL ?? "localhost:6379";

export default {
  threads: 1,
  addresses: [url],
  async thread() {
    const redis = new Redis(url, { maxRetriesPerRequest: 0 }).on("error", () => {});
    const paid = await redis.set("paid", 1).then(
      () => true,
      () => false,
    );
    redis.disconnect();
    return paid;
  },
  async check({ redis, results }) {
    if (results[0].value === false && (await redis.get("paid"))) return "told that it failed, but paid";
  },
};
