import { defineScenario } from "racelab";

export default defineScenario({
  threads: 10,
  params: { work: 50 },
  judgedBy: ["check", "error"],

  async setup({ redis }) {
    await redis.set("source", "100"); // a database row
  },

  async thread({ redis, id, params, work }) {
    if (id === 0) {
      await work(params.work); // prepare the update
      await redis.set("source", "120");
      await redis.del("cache");
      return "updated";
    }
    const cached = await redis.get("cache");
    if (cached) return cached;
    const value = await redis.get("source");
    await work(params.work); // the row is on its way
    await redis.set("cache", String(value));
    return value;
  },

  outcome: async ({ redis, results }) => ({
    source: await redis.get("source"),
    answered: results.filter(
      (r) => r.value === "100" || r.value === "120",
    ).length,
  }),

  async check({ redis }) {
    const cached = await redis.get("cache");
    const source = await redis.get("source");
    if (Number.isNaN(Number(source)))
      return "The source is not a number";
    if (cached !== null && cached !== source)
      return "The cache still holds the old value";
  },
});
