import type { Plugin } from "esbuild";
import { exportsOf, isProvided } from "./sandbox/modules.ts";

/** Each name is read in a call marked pure, so that those which nobody imports are dropped. */
function facade(specifier: string): string {
  return [
    `const provided = require(${JSON.stringify(specifier)}), read = (name) => provided[name];`,
    "export default provided;",
    ...exportsOf(specifier).map(
      (name) => `const ${name}$ = /* @__PURE__ */ read("${name}"); export { ${name}$ as ${name} };`,
    ),
  ].join("\n");
}

/** Leaves Node's modules, ioredis and our own to each run's `require`, but lets esbuild check the names imported. */
export const providedModules: Plugin = {
  name: "provided-modules",
  setup(bundler) {
    bundler.onResolve({ filter: /^[^./]/ }, ({ path, kind }) => {
      if (!isProvided(path)) return undefined;
      return kind === "require-call" ? { path, external: true } : { path, namespace: "racelab" };
    });
    bundler.onLoad({ filter: /./, namespace: "racelab" }, ({ path }) => ({ contents: facade(path) }));
  },
};
