import { build } from "esbuild";
import type { Plugin } from "vite";

const SUFFIX = "?guest";

/** Bundles a module into one script, as text, for evaluation inside the playground's sandbox. */
export function guestScript(): Plugin {
  return {
    name: "racelab-guest-script",
    enforce: "pre",
    load: {
      filter: { id: /\?guest$/ },
      async handler(id) {
        const { outputFiles } = await build({
          entryPoints: [id.slice(0, -SUFFIX.length)],
          ...{
            bundle: true,
            write: false,
            minify: true,
            format: "iife",
            globalName: "guest",
            target: "es2022",
          },
          banner: { js: '"use strict";' },
        });
        return `export default ${JSON.stringify(outputFiles[0]?.text)};`;
      },
    },
  };
}
