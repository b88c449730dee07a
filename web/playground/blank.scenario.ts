import { defineScenario } from "racelab";

export default defineScenario({
  threads: 3,

  async setup({ redis }) {
    await redis.set("visits", 0);
  },

  // Every thread runs this, each on its own connection.
  async thread({ redis }) {
    const visits = Number(await redis.get("visits"));
    await redis.set("visits", visits + 1);
  },

  async outcome({ redis }) {
    return Number(await redis.get("visits"));
  },

  // Return a message when the run is broken.
  async check({ redis, threads }) {
    const visits = Number(await redis.get("visits"));
    return visits < threads ? "a visit was lost" : null;
  },
});
