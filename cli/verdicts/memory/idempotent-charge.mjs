// holds
// The payment service, a mock with latency, ignores a key that it has seen.
import { fn } from "jest-mock";

export default {
  threads: 3,
  shared() {
    const seen = new Set();
    const debit = fn();
    return {
      debit,
      async charge(key) {
        await new Promise((resolve) => setTimeout(resolve, 200));
        if (!seen.has(key)) debit(key);
        seen.add(key);
      },
    };
  },
  async thread({ redis, shared }) {
    if (await redis.get("order:1:paid")) return;
    await shared.charge("order:1");
    await redis.set("order:1:paid", 1);
  },
  check: ({ shared }) => (shared.debit.mock.calls.length > 1 ? "charged twice" : undefined),
};
