// holds --faults clock-skew=1
// Redis times the lease. The client's clock only labels it.
export default {
  async thread({ redis, holding }) {
    if (await redis.set("lease", Date.now(), "EX", 30, "NX"))
      await holding("lease", () => redis.incr("work"));
  },
};
