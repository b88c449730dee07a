import { defineScenario } from "racelab";
import { lockedBank, release } from "racelab/kit";

// The storage accepts only the last token it gave out.
const WRITE = `
  if redis.call("GET", KEYS[2]) ~= ARGV[1] then return 0 end
  redis.call("SET", KEYS[1], ARGV[2])
  return 1`;

export default defineScenario({
  ...lockedBank({ lease: 1000, work: 200 }),
  threads: 4,
  nodes: 1, // a primary with an asynchronous replica
  judgedBy: ["check", "error"],

  async thread(thread) {
    const primary = thread.nodes[0]!;
    const { lease } = thread.params;
    const me = thread.token();
    await thread.retry(() =>
      primary.set("lock", me, "PX", lease, "NX"),
    );

    const { redis, params } = thread;
    const ok = await thread.holding("lock", async () => {
      const token = await redis.incr("fence");
      const balance = Number(await redis.get("balance"));
      await thread.work(params.work);
      const fenced = ["balance", "fence", token];
      const left = balance - params.amount;
      return redis.eval(WRITE, 2, ...fenced, left);
    });
    await release(primary, "lock", me);
    return ok ? "paid" : "refused";
  },
});
