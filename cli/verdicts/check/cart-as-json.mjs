// broken: "serial"
// No check. Two tabs add different items to a cart that is stored as JSON.
export default {
  async thread({ redis, id }) {
    const cart = JSON.parse((await redis.get("cart")) ?? "[]");
    await redis.set("cart", JSON.stringify([...cart, ["tea", "milk"][id]]), "EX", 3600);
  },
};
