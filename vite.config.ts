import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { aliases } from "./tooling/aliases.ts";
import { guestScript } from "./tooling/guest-script.ts";
import { lazyParts } from "./tooling/lazy-parts.ts";
import { parsedMessages } from "./tooling/parsed-messages.ts";
import { precompress } from "./tooling/precompress.ts";
import { scenarioLines } from "./tooling/scenario-lines.ts";

const rolldownOptions = {
  // The Lua interpreter imports it only when it finds itself in Node.
  external: ["node:module"],
  checks: { pluginTimings: false },
};

export default defineConfig({
  root: "web",
  plugins: [guestScript(), scenarioLines(), react(), parsedMessages(), lazyParts(), precompress()],
  resolve: { alias: aliases },
  worker: {
    format: "es",
    plugins: () => [guestScript(), scenarioLines(), lazyParts()],
    rolldownOptions,
  },
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 700,
    rolldownOptions,
  },
});
