import { defineConfig } from "vite";
import { aliases } from "./tooling/aliases.ts";
import { scenarioLines } from "./tooling/scenario-lines.ts";

export default defineConfig({
  plugins: [scenarioLines()],
  resolve: { alias: aliases },
  // What every command needs is bundled and tree-shaken: loading it from node_modules would double start-up.
  ssr: {
    noExternal: [
      "commander",
      "intl-messageformat",
      /^@formatjs\//,
      "picocolors",
      "pure-rand",
      "uuid",
      /^(string-width|strip-ansi|ansi-regex|get-east-asian-width)$/,
      "zod",
    ],
  },
  build: {
    ssr: true,
    target: "node20",
    outDir: "dist/node",
    copyPublicDir: false,
    license: { fileName: "LICENSES.md" },
    rolldownOptions: {
      input: {
        cli: "cli/main.ts",
        library: "cli/library.ts",
        kit: "lessons/kit/index.ts",
        "file-child": "runtime/node/child.ts",
        "file-watchdog": "runtime/node/watchdog-thread.ts",
      },
      // One flat folder, so that a path relative to `import.meta.url` means the same in every chunk.
      output: { chunkFileNames: "[name]-[hash].js" },
    },
  },
});
