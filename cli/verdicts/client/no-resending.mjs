// holds
// This iovalkey client gives up at the first dropped connection, so a ticket is never drawn twice for one call.
import Valkey from "iovalkey";

const url = process.env.REDIS_URL ?? "redis://localhost:6379";
const valkey = new Valkey(url, { retryStrategy: () => null });

export default {
  addresses: [url],
  thread: () => valkey.incr("tickets"),
  check: async ({ redis, threads }) =>
    Number(await redis.get("tickets")) > threads ? "a ticket was skipped" : undefined,
};
