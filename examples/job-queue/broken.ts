import { defineScenario } from "racelab";
import { check, setup } from "./jobs.ts";

// Once popped, a job exists only in its worker's memory.
export default defineScenario({
  setup,
  async thread({ redis }) {
    for (;;) {
      const popped = await redis.blpop("jobs", 1);
      if (!popped) return;
      await redis.rpush("done", popped[1]);
    }
  },
  check,
});
