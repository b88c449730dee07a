// holds --faults disconnect=1
// The waiter looks at the key again whenever its subscriber has connected, so it needs no message from before.
export default {
  async thread({ redis, id }) {
    if (id === 1) return void (await redis.multi().set("done", 1).publish("done", "").exec());
    const listener = redis.duplicate();
    await new Promise((resolve) => {
      listener.on("message", resolve).on("ready", async () => {
        await listener.subscribe("done");
        if (await redis.get("done")) resolve();
      });
    });
  },
  check() {},
};
