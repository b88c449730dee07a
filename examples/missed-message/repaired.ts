import { once } from "node:events";
import { exportFor } from "./scenario.ts";

// Subscribe first, then look.
export default exportFor(async (redis) => {
  const listener = redis.duplicate();
  const announced = once(listener, "message").then(([, message]) => message);
  await listener.subscribe("finished");
  return (await redis.get("result")) ?? announced;
});
