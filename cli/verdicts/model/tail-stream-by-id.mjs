// holds --faults none
// The reader goes on from the last ID that it saw, so it misses nothing.
export default {
  async thread({ redis, id, sleep }) {
    if (id === 1) {
      await sleep(100);
      for (const n of [1, 2]) await redis.xadd("events", "*", "n", n);
      return;
    }
    for (const seen = []; ; ) {
      const read = await redis.xread("BLOCK", 1000, "STREAMS", "events", seen.at(-1) ?? 0);
      if (!read) return seen.length;
      seen.push(...read[0][1].map(([entry]) => entry));
    }
  },
  check: ({ results }) => (results[0].value !== 2 ? "an event was missed" : undefined),
};
