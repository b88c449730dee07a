import { readFileSync } from "node:fs";
import { burst, LIMIT, WINDOW_MS } from "./scenario.ts";

const ADMIT = readFileSync(new URL("admit.lua", import.meta.url), "utf8");

export default burst(async (redis, key) => {
  return (await redis.eval(ADMIT, 1, key, Date.now(), WINDOW_MS, LIMIT, crypto.randomUUID())) === 1;
});
