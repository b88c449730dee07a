import { defineScenario } from "racelab";
import { deduct, lockedBank, release } from "racelab/kit";

export default defineScenario({
  ...lockedBank({ lease: 1000, work: 200 }),
  threads: 4,
  nodes: 1, // a primary with an asynchronous replica

  async thread(thread) {
    const primary = thread.nodes[0]!;
    const { lease } = thread.params;
    const me = thread.token();
    await thread.retry(() =>
      primary.set("lock", me, "PX", lease, "NX"),
    );

    await deduct(thread);
    await release(primary, "lock", me);
    return "paid";
  },
});
