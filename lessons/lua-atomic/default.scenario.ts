import { defineScenario } from "racelab";
import { bank } from "racelab/kit";

const DEDUCT = `
  local balance = redis.call("GET", KEYS[1])
  redis.call("SET", KEYS[1], balance - ARGV[1])`;

export default defineScenario({
  ...bank(),

  async thread({ redis, params, work }) {
    await work(params.work);
    await redis.eval(DEDUCT, 1, "balance", params.amount);
    return "paid";
  },
});
