import { once } from "node:events";
import { exportFor } from "./scenario.ts";

// The announcement can fall between the look and the subscription.
export default exportFor(async (redis) => {
  const result = await redis.get("result");
  if (result) return result;
  const listener = redis.duplicate();
  await listener.subscribe("finished");
  const [, message] = await once(listener, "message");
  return message;
});
