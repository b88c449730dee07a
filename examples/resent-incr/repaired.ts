import { randomUUID } from "node:crypto";
import { defineScenario } from "racelab";
import { check } from "./views.ts";

const COUNT_ONCE = `
  if redis.call("SET", KEYS[2], 1, "NX", "EX", 3600) then
    redis.call("INCR", KEYS[1])
  end`;

// Each visit has a name, so Redis can tell a second copy from a second visit.
export default defineScenario({
  async thread({ redis }) {
    await redis.eval(COUNT_ONCE, 2, "views", `visit:${randomUUID()}`);
  },
  check,
});
