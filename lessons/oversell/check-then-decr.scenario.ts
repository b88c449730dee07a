import { defineScenario } from "racelab";
import { shop } from "racelab/kit";

export default defineScenario({
  ...shop(),

  async thread({ redis }) {
    const stock = Number(await redis.get("stock"));
    if (stock <= 0) return "sold out";
    await redis.decr("stock");
    return "bought";
  },
});
