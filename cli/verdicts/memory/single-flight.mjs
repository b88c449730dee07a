// holds --faults none
// Requests that miss the cache together wait for one query.
let flight;
let queries = 0;

async function fill(redis) {
  const cached = await redis.get("report");
  if (cached) return cached;
  queries++;
  await redis.set("report", "ready");
  return "ready";
}

export default {
  threads: 3,
  oneProcess: true,
  thread({ redis }) {
    flight ??= fill(redis).finally(() => {
      flight = undefined;
    });
    return flight;
  },
  check: () => (queries > 1 ? "the query ran twice" : undefined),
};
