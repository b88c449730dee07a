// broken --faults none
// Only the fallback looks at the script's reply, so the code is right only on a Redis that has never seen it.
import { createHash } from "node:crypto";

const TAKE = `return redis.call("DECR", KEYS[1]) >= 0 and 1 or 0`;
const SHA = createHash("sha1").update(TAKE).digest("hex");

export default {
  threads: 1,
  setup: ({ redis }) => redis.set("stock", 0),
  async thread({ redis }) {
    try {
      await redis.evalsha(SHA, 1, "stock");
      return true;
    } catch {
      return (await redis.eval(TAKE, 1, "stock")) === 1;
    }
  },
  check: ({ results }) => (results[0].value ? "sold without stock" : undefined),
};
