import type { Scenario } from "racelab";

/** The file that `files.bench.ts` gives to the CLI, and whose `thread` it gives to fast-check. */
export default {
  threads: 10,
  setup: ({ redis, threads }) => redis.set("balance", 100 * threads),
  async thread({ redis }) {
    const balance = Number(await redis.get("balance"));
    await redis.set("balance", balance - 100);
  },
  outcome: async ({ redis }) => Number(await redis.get("balance")),
} satisfies Scenario;
