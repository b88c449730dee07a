// holds
// The standard idempotency key. It fails only if a request is a day late.
export default {
  thread: async ({ redis }) =>
    (await redis.set("request", 1, "EX", 86_400, "NX")) ? "charged" : "duplicate",
  check({ results }) {
    if (results.filter(({ value }) => value === "charged").length > 1) return "charged twice";
  },
};
