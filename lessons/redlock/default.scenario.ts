import { defineScenario } from "racelab";
import { deduct, lockedBank, release } from "racelab/kit";

export default defineScenario({
  ...lockedBank({ lease: 400, timeout: 0 }),
  threads: 3,
  nodes: 3, // independent primaries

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
    await deduct(thread);
    await unlock();
    return "paid";
  },
});
