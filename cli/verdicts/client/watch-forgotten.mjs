// broken --faults disconnect=1
// ioredis reconnects without the WATCH, and sends the transaction all the same.
export default {
  setup: ({ redis }) => redis.set("seats", 1),
  async thread({ redis }) {
    await redis.watch("seats");
    if (Number(await redis.get("seats")) < 1) return "sold out";
    return (await redis.multi().decr("seats").exec()) ? "booked" : "try again";
  },
  check: async ({ redis }) => (Number(await redis.get("seats")) < 0 ? "oversold" : undefined),
};
