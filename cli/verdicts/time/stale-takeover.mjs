// broken --faults crash=1
// A lock whose timestamp is an hour old is taken for dead, deleted and taken again.
export default {
  threads: 3,
  async thread({ redis, holding }) {
    if (!(await redis.setnx("lock", Date.now()))) {
      const since = await redis.get("lock");
      if (!since || Date.now() - since < 3_600_000) return;
      await redis.del("lock");
      if (!(await redis.setnx("lock", Date.now()))) return;
    }
    await holding("lock", () => redis.incr("work"));
    await redis.del("lock");
  },
};
