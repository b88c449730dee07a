// broken --faults none
// A six-digit code is drawn after a request id, and stored without NX.
import { randomInt, randomUUID } from "node:crypto";

export default {
  async thread({ redis, id }) {
    await redis.sadd("requests", `${randomUUID()}:${Math.random().toString(36).slice(2)}`);
    const code = randomInt(100_000, 1_000_000);
    await redis.set(`coupon:${code}`, id);
    return code;
  },
  check({ results: [first, second] }) {
    if (first.value === second.value) return "two customers share a coupon";
  },
};
