// broken --faults none
// The reader asks for "$" each time, so it misses an entry that is added between two reads.
export default {
  async thread({ redis, id, sleep }) {
    if (id === 1) {
      await sleep(100);
      for (const n of [1, 2]) await redis.xadd("events", "*", "n", n);
      return;
    }
    for (let seen = 0; ; ) {
      const read = await redis.xread("BLOCK", 1000, "STREAMS", "events", "$");
      if (!read) return seen;
      seen += read[0][1].length;
    }
  },
  check: ({ results }) => (results[0].value < 2 ? "an event was missed" : undefined),
};
