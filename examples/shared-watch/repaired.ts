import { defineScenario } from "racelab";
import { check, increment } from "./counter.ts";

// Each task watches on a connection of its own.
export default defineScenario({
  threads: 1,
  thread: ({ redis }) => Promise.all([increment(redis.duplicate()), increment(redis.duplicate())]),
  check,
});
