import { defineScenario } from "racelab";

// A permit that a crashed thread took never comes back, so the others wait for ever.
export default defineScenario({
  threads: 3,
  setup: ({ redis }) => redis.rpush("permits", "only"),
  async thread({ redis }) {
    await redis.blpop("permits", 0);
    await redis.incr("exports");
    await redis.rpush("permits", "only");
  },
});
