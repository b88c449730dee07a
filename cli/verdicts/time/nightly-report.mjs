// broken --faults none
// Every worker looks at the clock, and one is meant to send the report at three in the morning.
export default {
  async thread({ redis }) {
    const now = new Date();
    if (now.getUTCHours() !== 3) return;
    const key = `report:${now.toISOString().slice(0, 10)}`;
    if (await redis.exists(key)) return;
    await redis.multi().set(key, 1).incr("sent").exec();
  },
  async check({ redis }) {
    if ((await redis.get("sent")) > 1) return "the report went out twice";
  },
};
