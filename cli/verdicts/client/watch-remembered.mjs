// holds
// node-redis refuses to run a transaction on another connection than the one that watched.
import { createClient } from "redis";

const url = process.env.REDIS_URL ?? "redis://localhost:6379";

export default {
  addresses: [url],
  setup: ({ redis }) => redis.set("seats", 1),
  async thread({ sleep }) {
    const client = await createClient({ url })
      .on("error", () => {})
      .connect();
    try {
      await client.watch("seats");
      if (Number(await client.get("seats")) < 1) return "sold out";
      await sleep(10);
      await client.multi().decr("seats").exec();
      return "booked";
    } catch {
      return "try again";
    } finally {
      client.destroy();
    }
  },
  check: async ({ redis }) => (Number(await redis.get("seats")) < 0 ? "oversold" : undefined),
};
