import { burst, LIMIT, WINDOW_MS } from "./scenario.ts";

// A pipeline saves round trips, but it is not atomic.
export default burst(async (redis, key) => {
  const now = Date.now();
  const replies = await redis
    .pipeline()
    .zremrangebyscore(key, 0, now - WINDOW_MS)
    .zcard(key)
    .zadd(key, now, crypto.randomUUID())
    .pexpire(key, WINDOW_MS)
    .exec();
  return Number(replies?.[1]?.[1]) < LIMIT ? now : null;
});
