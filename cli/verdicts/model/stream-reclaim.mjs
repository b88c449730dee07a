// broken --faults pause=1
// A worker takes over entries that have been pending for 200 ms. If their first worker is only slow, both do the job.
export default {
  async setup({ redis }) {
    await redis.xgroup("CREATE", "orders", "billing", "$", "MKSTREAM");
    await redis.xadd("orders", "*", "amount", 30);
  },
  async thread({ redis, id, sleep }) {
    const name = `worker-${id}`;
    const read = await redis.xreadgroup("GROUP", "billing", name, "STREAMS", "orders", ">");
    if (!read) await sleep(300);
    const entries = read ? read[0][1] : (await redis.xautoclaim("orders", "billing", name, 200, 0))[1];
    for (const [entry] of entries) {
      await redis.incr("charges");
      await redis.xack("orders", "billing", entry);
    }
  },
  check: async ({ redis }) => ((await redis.get("charges")) > 1 ? "charged twice" : undefined),
};
