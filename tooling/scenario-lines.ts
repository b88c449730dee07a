import type { Plugin } from "vite";
import { markLines } from "../engine/scenario/mark-lines.ts";

/** Lets a lesson's commands report the line that they came from. */
export function scenarioLines(): Plugin {
  return {
    name: "racelab-scenario-lines",
    enforce: "pre",
    transform: {
      filter: { id: /\.scenario\.ts$/ },
      handler: (source) => ({ code: markLines(source), map: null }),
    },
  };
}
