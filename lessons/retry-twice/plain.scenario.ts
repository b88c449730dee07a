import { defineScenario } from "racelab";
import { bank } from "racelab/kit";

const PAY = `
  return redis.call("DECRBY", KEYS[1], ARGV[1])`;

export default defineScenario({
  ...bank(),

  async thread({ redis, params, work }) {
    await work(params.work);
    // With no reply, the client sends this again.
    await redis.eval(PAY, 1, "balance", params.amount);
    return "paid";
  },
});
