// holds
// The charge is recorded under its own name, so trying again after any failure cannot repeat it.
import { createClient } from "redis-4";

const url = process.env.REDIS_URL ?? "redis://localhost:6379";
const CHARGE = 'if redis.call("SADD", KEYS[1], ARGV[1]) == 1 then redis.call("INCRBY", KEYS[2], 30) end';

export default {
  addresses: [url],
  async thread({ id, sleep }) {
    const client = createClient({ url }).on("error", () => {});
    await client.connect();
    const charge = () => client.eval(CHARGE, { keys: ["orders", "charged"], arguments: [`order-${id}`] });
    await charge().catch(() => sleep(100).then(charge));
    await client.quit();
  },
  async check({ redis, results }) {
    const charges = Number(await redis.get("charged")) / 30;
    const confirmed = results.filter(({ status }) => status === "returned").length;
    if (charges < confirmed || charges > results.length) return `${charges} charges`;
  },
};
