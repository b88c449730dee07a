import { defineScenario } from "racelab";
import { bank } from "racelab/kit";

export default defineScenario({
  ...bank(),

  async thread({ redis, params, work }) {
    const balance = Number(await redis.get("balance"));
    await work(params.work);
    await redis.set("balance", balance - params.amount);
    return "paid";
  },
});
