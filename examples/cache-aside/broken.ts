import { priceChange } from "./prices.ts";

// A slow reader puts back what the writer has just invalidated.
export default priceChange(async (redis) => {
  const cached = await redis.get("cache:price");
  if (cached) return cached;
  const price = String(await redis.get("database:price"));
  await redis.set("cache:price", price, "EX", 60);
  return price;
});
