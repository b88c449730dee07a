// broken
// A cart's owner is reminded once, between 47 and 49 minutes after the last change.
const [FROM, UNTIL] = [47 * 60 * 1000, 49 * 60 * 1000];

export default {
  setup: ({ redis }) => redis.hset("cart", "changedAt", Date.now()),
  async thread({ redis }) {
    const { changedAt, reminded } = await redis.hgetall("cart");
    const age = Date.now() - changedAt;
    if (reminded || age < FROM || age > UNTIL) return;
    await redis.hset("cart", "reminded", 1);
    await redis.rpush("mail", "your cart is waiting");
  },
  async check({ redis }) {
    if ((await redis.llen("mail")) > 1) return "two reminders were sent";
  },
};
