// broken --faults failed-command=1
// If asking for the lock fails, the cleanup deletes the lock of whoever has it.
export default {
  locks: ["lock"],
  async thread({ redis, token, sleep }) {
    let refused = false;
    try {
      refused = !(await redis.set("lock", token(), "PX", 60_000, "NX"));
      if (!refused) await sleep(200);
    } finally {
      if (!refused) await redis.del("lock");
    }
  },
  check: () => undefined,
};
