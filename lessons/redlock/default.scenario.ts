import { defineScenario } from "racelab";
import { deduct, lockedBank, release } from "racelab/kit";

export default defineScenario({
  ...lockedBank({ lease: 400, work: 100 }),
  threads: 3,
  nodes: 3, // independent primaries, with no replicas

  async thread(thread) {
    const { nodes, now } = thread;
    const { lease } = thread.params;
    const drift = lease / 100 + 2;
    const me = thread.token();
    const down = () => null;

    async function lock() {
      const validUntil = now() + lease - drift;
      let votes = 0;
      for (const node of nodes) {
        const ok = node.set("lock", me, "PX", lease, "NX");
        if (await ok.catch(down)) votes++;
      }
      if (votes >= 2 && now() < validUntil) return true;
      await unlock();
      return false;
    }

    async function unlock() {
      for (const node of nodes) {
        await release(node, "lock", me).catch(down);
      }
    }

    await thread.retry(lock);
    await deduct(thread);
    await unlock();
    return "paid";
  },
});
