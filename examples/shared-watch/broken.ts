import { defineScenario } from "racelab";
import { check, increment } from "./counter.ts";

// WATCH belongs to the connection, so the first EXEC clears both tasks' watches.
export default defineScenario({
  threads: 1,
  thread: ({ redis }) => Promise.all([increment(redis), increment(redis)]),
  check,
});
