import { defineConfig } from "vitest/config";
import { aliases } from "./tooling/aliases.ts";
import { guestScript } from "./tooling/guest-script.ts";
import { scenarioLines } from "./tooling/scenario-lines.ts";

export default defineConfig({
  plugins: [guestScript(), scenarioLines()],
  resolve: { alias: aliases },
  test: { include: ["**/*.test.ts"], testTimeout: 60_000, hookTimeout: 60_000 },
});
