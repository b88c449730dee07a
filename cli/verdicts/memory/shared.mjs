// broken
// The same, with the payment service as a shared stand-in.
export default {
  shared: () => ({
    charges: 0,
    charge() {
      this.charges++;
    },
  }),
  async thread({ redis, shared }) {
    if (await redis.get("request")) return;
    await shared.charge();
    await redis.set("request", 1);
  },
  check: ({ shared }) => (shared.charges > 1 ? "charged twice" : undefined),
};
