import { defineScenario } from "racelab";
import { check, setup } from "./jobs.ts";

// A job stays on the "claimed" list until it is done.
export default defineScenario({
  setup,
  async thread({ redis }) {
    for (;;) {
      const job = await redis.blmove("jobs", "claimed", "LEFT", "RIGHT", 1);
      if (!job) return;
      await redis.multi().rpush("done", job).lrem("claimed", 1, job).exec();
    }
  },
  check,
});
