// broken
// A copy in memory is dropped when a message says so. One published while the subscriber reconnects never comes.
export default {
  setup: ({ redis }) => redis.set("price", 10),
  async thread({ redis, id, sleep }) {
    if (id === 1) return void (await redis.multi().set("price", 12).publish("changed", "price").exec());
    let changed = false;
    const listener = redis.duplicate().on("message", () => (changed = true));
    await listener.subscribe("changed");
    const copy = await redis.get("price");
    await sleep(300);
    const actual = await redis.get("price");
    await listener.subscribe("changed");
    listener.disconnect();
    return changed || copy === actual ? "fresh" : "stale";
  },
  check: ({ results }) => (results[0].value === "stale" ? "served a stale price" : undefined),
};
