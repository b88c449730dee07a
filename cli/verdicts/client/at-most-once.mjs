// holds
// node-redis rejects a command whose reply is lost, so a view is never counted twice.
import { createClient } from "redis";

const url = process.env.REDIS_URL ?? "redis://localhost:6379";
const client = await createClient({ url })
  .on("error", () => {})
  .connect();

export default {
  addresses: [url],
  thread: () => client.incr("views"),
  async check({ redis, results }) {
    const views = Number(await redis.get("views"));
    const confirmed = results.filter(({ status }) => status === "returned").length;
    if (views < confirmed || views > results.length) return `${views} views`;
  },
};
