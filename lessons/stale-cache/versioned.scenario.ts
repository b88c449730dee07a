import { defineScenario } from "racelab";

const FILL = `
if (redis.call("GET", KEYS[2]) or "0") ~= ARGV[2] then
  return 0
end
redis.call("SET", KEYS[1], ARGV[1])
return 1`;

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
      await redis.incr("version"); // before the DEL
      await redis.del("cache");
      return "updated";
    }
    const cached = await redis.get("cache");
    if (cached) return cached;
    const seen = (await redis.get("version")) ?? "0";
    const value = await redis.get("source");
    await work(params.work); // the row is on its way
    const args = ["cache", "version", String(value), seen];
    await redis.eval(FILL, 2, ...args);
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
