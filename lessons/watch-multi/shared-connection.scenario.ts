import { defineScenario } from "racelab";
import { bank } from "racelab/kit";

export default defineScenario({
  ...bank(),

  async thread({ redis, params, work, retry }) {
    // Gives null if EXEC aborts.
    async function pay() {
      await redis.watch("balance");
      const balance = Number(await redis.get("balance"));
      await work(params.work);
      return redis
        .multi()
        .set("balance", balance - params.amount)
        .exec();
    }

    // Another request, served by the same process.
    const other = redis;
    const visit = () => other.multi().incr("visits").exec();

    await Promise.all([retry(pay), visit()]);
    return "paid";
  },
});
