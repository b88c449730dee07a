import { defineScenario } from "racelab";
import { check } from "./views.ts";

// When a reply is lost, ioredis reconnects and sends the command again.
export default defineScenario({
  async thread({ redis }) {
    await redis.incr("views");
  },
  check,
});
