// broken --faults lost-reply=1
// While one client waits to reconnect, the other withdraws. The SET that is sent again then undoes that.
import Redis from "ioredis-5";

const url = process.env.REDIS_URL ?? "redis://localhost:6379";

export default {
  addresses: [url],
  async thread({ id }) {
    const redis = new Redis(url, { retryStrategy: () => 200 });
    try {
      if (id === 0) return await redis.set("credit", 100);
      if (!(await redis.get("credit"))) return "nothing to spend";
      await redis.decrby("credit", 100);
      return "spent";
    } finally {
      redis.disconnect();
    }
  },
  async check({ redis, results }) {
    if (results[1].value === "spent" && (await redis.get("credit")) === "100")
      return "spent, yet still there";
  },
};
