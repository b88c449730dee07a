import { defineScenario } from "racelab";
import { deduct, lockedBank, release } from "racelab/kit";

export default defineScenario({
  ...lockedBank({ lease: 400, work: 100 }),
  threads: 3,
  nodes: 3, // independent primaries, with no replicas

  async thread(thread) {
    const { nodes, params } = thread;
    const { lease } = params;
    const me = thread.token();

    async function lock() {
      const start = thread.now();
      let votes = 0;
      for (const node of nodes) {
        const vote = node.set(
          "lock",
          me,
          "PX",
          lease,
          "NX",
        );
        if (await vote.catch(() => null)) votes++;
      }
      const drift = lease / 100 + 2;
      const validity =
        lease - (thread.now() - start) - drift;
      return votes > nodes.length / 2 && validity > 0;
    }

    async function unlock() {
      for (const node of nodes) {
        await release(node, "lock", me).catch(() => null);
      }
    }

    const locked = await lock();
    if (locked) await deduct(thread);
    await unlock();
    return locked ? "paid" : "busy";
  },
});
