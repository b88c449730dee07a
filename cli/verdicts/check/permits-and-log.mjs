// holds
// No check. Latecomers hand their permit back, and each record has its own id and time.
import { randomUUID } from "node:crypto";

export default {
  threads: 3,
  async thread({ redis, sleep }) {
    if ((await redis.incr("permits")) <= 2) {
      await sleep(20);
      await redis.hset(`export:${randomUUID()}`, { at: new Date().toISOString(), ms: Date.now() });
    }
    await redis.decr("permits");
  },
};
