import { readFileSync } from "node:fs";
import { burst, LIMIT, WINDOW_MS } from "./scenario.ts";

const ADMIT = readFileSync(new URL("admit.lua", import.meta.url), "utf8");

// One script, on Redis's own clock: a client's time may be old by the time it arrives.
export default burst((redis, key) => redis.eval(ADMIT, 1, key, WINDOW_MS, LIMIT, crypto.randomUUID()));
