import { defineScenario } from "racelab";
import { lockedBank, release } from "racelab/kit";

// The storage accepts only the last token it gave out.
const WRITE = `
  if redis.call("GET", KEYS[2]) ~= ARGV[1] then return 0 end
  redis.call("SET", KEYS[1], ARGV[2])
  return 1`;

export default defineScenario({
  ...lockedBank({ lease: 400, timeout: 0 }),
  threads: 3,
  nodes: 3, // independent primaries
  judgedBy: ["check", "error"],

  async thread(thread) {
    const { nodes, now, retry } = thread;
    const { lease, timeout } = thread.params;
    const drift = lease / 100 + 2;
    const me = thread.token();
    const down = () => null;

    async function lock() {
      const validUntil = now() + lease - drift;
      let refusals = 0;
      for (const node of nodes) {
        const ok = node.set("lock", me, "PX", lease, "NX");
        if (!(await ok.catch(down))) refusals++;
        if (refusals === 2) break; // no majority is left
      }
      if (refusals < 2 && now() < validUntil) return true;
      await unlock();
      return false;
    }

    async function unlock() {
      for (const node of nodes.toReversed()) {
        await release(node, "lock", me).catch(down);
      }
    }

    const won = timeout ? retry(lock, { timeout }) : lock();
    if (!(await won)) return "gave up";
    const { redis, params } = thread;
    const ok = await thread.holding("lock", async () => {
      const token = await redis.incr("fence");
      const balance = Number(await redis.get("balance"));
      await thread.work(params.work);
      const fenced = ["balance", "fence", token];
      const left = balance - params.amount;
      return redis.eval(WRITE, 2, ...fenced, left);
    });
    await unlock();
    return ok ? "paid" : "refused";
  },
});
