// broken --faults none
// SRANDMEMBER may show both threads the same coupon before either removes it.
export default {
  setup: ({ redis }) => redis.sadd("coupons", "A", "B", "C"),
  async thread({ redis }) {
    const coupon = await redis.srandmember("coupons");
    await redis.srem("coupons", coupon);
    return coupon;
  },
  check: ({ results: [first, second] }) =>
    first.value === "C" && second.value === "C" ? "the best coupon was given twice" : undefined,
};
