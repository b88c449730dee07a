import { defineScenario } from "racelab";
import { checkExpires } from "racelab/kit";

const HIT = `
  local hits = redis.call("INCR", KEYS[1])
  if hits == 1 then redis.call("EXPIRE", KEYS[1], 1) end
  return hits`;

export default defineScenario({
  threads: 10,
  params: { limit: 3 }, // requests a second
  judgedBy: ["check", "error"],
  check: checkExpires("hits"),
  outcome: ({ results }) => ({
    allowed: results.filter((r) => r.value === "allowed")
      .length,
  }),

  async thread({ redis, params }) {
    const hits = Number(await redis.eval(HIT, 1, "hits"));
    return hits <= params.limit ? "allowed" : "limited";
  },
});
