import { defineScenario } from "racelab";
import { checkExpires } from "racelab/kit";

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
    const hits = await redis.incr("hits");
    if (hits === 1) await redis.expire("hits", 1);
    return hits <= params.limit ? "allowed" : "limited";
  },
});
