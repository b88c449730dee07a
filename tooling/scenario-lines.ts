import { fileURLToPath } from "node:url";
import type { Plugin } from "vite";
import { markLines } from "../engine/scenario/mark-lines.ts";

/** It defines the global that marked code uses. The page may load a scenario with no runtime, only to read it. */
const TASKS = fileURLToPath(new URL("../engine/scenario/tasks.ts", import.meta.url));

/** Lets a lesson's commands report the line that they came from. */
export function scenarioLines(): Plugin {
  return {
    name: "racelab-scenario-lines",
    enforce: "pre",
    transform: {
      filter: { id: /\.scenario\.ts$/ },
      handler: (source) => ({ code: `${markLines(source)}\nimport ${JSON.stringify(TASKS)};`, map: null }),
    },
  };
}
