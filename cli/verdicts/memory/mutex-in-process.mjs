// holds --faults none
// Within one process, a chain of promises is a lock.
let last = Promise.resolve();

export default {
  threads: 3,
  oneProcess: true,
  thread({ redis }) {
    last = last.then(async () => redis.set("n", Number(await redis.get("n")) + 1));
    return last;
  },
  check: async ({ redis }) => ((await redis.get("n")) === "3" ? undefined : "an update was lost"),
};
