import { priceChange } from "./prices.ts";

const FILL = `if redis.call("GET", KEYS[1]) == ARGV[1] then redis.call("SET", KEYS[1], ARGV[2], "EX", 60) end`;

// A reader leaves a claim before it asks the database. Invalidating deletes the claim too.
export default priceChange(async (redis) => {
  const claim = `claim:${crypto.randomUUID()}`;
  const cached = await redis.set("cache:price", claim, "EX", 5, "NX", "GET");
  if (cached && !cached.startsWith("claim:")) return cached;
  const price = String(await redis.get("database:price"));
  await redis.eval(FILL, 1, "cache:price", claim, price);
  return price;
});
