import { defineScenario } from "racelab";
import { bank } from "racelab/kit";

export default defineScenario({
  ...bank(),

  async thread({ redis, params, work }) {
    async function pay() {
      for (;;) {
        await redis.watch("balance");
        const balance = Number(await redis.get("balance"));
        await work(params.work);
        const committed = await redis
          .multi()
          .set("balance", balance - params.amount)
          .exec();
        if (committed) return;
      }
    }

    // Another request, served by the same process.
    const other = redis.duplicate();
    const visit = () => other.multi().incr("visits").exec();

    await Promise.all([pay(), visit()]);
    return "paid";
  },
});
