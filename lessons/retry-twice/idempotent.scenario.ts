import { defineScenario } from "racelab";
import { bank } from "racelab/kit";

const PAY = `
  if redis.call("SADD", KEYS[2], ARGV[2]) == 0 then
    return tonumber(redis.call("GET", KEYS[1]))
  end
  return redis.call("DECRBY", KEYS[1], ARGV[1])`;

export default defineScenario({
  ...bank(),

  async thread({ redis, params, work, token }) {
    await work(params.work);
    const keys = ["balance", "requests"];
    const args = [params.amount, token()];
    // With no reply, the client sends this again.
    await redis.eval(PAY, 2, ...keys, ...args);
    return "paid";
  },
});
