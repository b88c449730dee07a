// holds
// Whichever members SPOP draws, it never gives one out twice.
export default {
  setup: ({ redis }) => redis.sadd("coupons", "A", "B", "C"),
  thread: ({ redis }) => redis.spop("coupons"),
  check({ results }) {
    const given = results.filter(({ status }) => status === "returned").map(({ value }) => value);
    if (new Set(given).size < given.length) return "a coupon was given twice";
  },
};
