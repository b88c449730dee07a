// broken --faults lost-reply=1
// node-redis never sends a command again, but this wrapper does.
import { setTimeout as sleep } from "node:timers/promises";
import { createClient } from "redis";

const url = process.env.REDIS_URL ?? "redis://localhost:6379";

async function withRetries(action) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await action();
    } catch (error) {
      if (attempt === 3) throw error;
      await sleep(20 * attempt);
    }
  }
}

export default {
  threads: 1,
  addresses: [url],
  async thread() {
    const client = await createClient({ url })
      .on("error", () => {})
      .connect();
    await withRetries(() => client.incrBy("charged", 30));
    await client.close();
  },
  check: async ({ redis }) => (Number(await redis.get("charged")) > 30 ? "charged twice" : undefined),
};
