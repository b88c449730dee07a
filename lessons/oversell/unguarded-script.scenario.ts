import { defineScenario } from "racelab";
import { shop } from "racelab/kit";

const BUY = `
  local stock = tonumber(redis.call("GET", KEYS[1]))
  redis.call("SET", KEYS[1], stock - 1)
  return 1`;

export default defineScenario({
  ...shop(),

  async thread({ redis }) {
    const bought = await redis.eval(BUY, 1, "stock");
    return bought ? "bought" : "sold out";
  },
});
