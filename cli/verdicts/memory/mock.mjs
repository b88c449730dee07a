// refused: reads memory
// Each thread, and the check, has its own copy of the mock. Needs the package jest-mock.
import { fn } from "jest-mock";

const charge = fn(async () => {});

export default {
  async thread({ redis }) {
    if (await redis.get("request")) return;
    await charge();
    await redis.set("request", 1);
  },
  check: () => (charge.mock.calls.length > 1 ? "charged twice" : undefined),
};
