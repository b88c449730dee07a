import type { Plugin } from "esbuild";
import { clientFile } from "./sandbox/client-library.ts";
import { CLIENT_PREFIX, exportsOf, isProvided, NATIVE_ADDON } from "./sandbox/modules.ts";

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

/** Leaves Node's modules, client libraries and our own to each run's `require`, but lets esbuild check the names imported. */
export const providedModules: Plugin = {
  name: "provided-modules",
  setup(bundler) {
    bundler.onResolve({ filter: NATIVE_ADDON }, ({ path, kind }) =>
      kind === "require-call" ? { path, external: true } : undefined,
    );
    bundler.onResolve({ filter: /^[^./]/ }, ({ path: specifier, kind, resolveDir }) => {
      const client = clientFile(specifier, resolveDir);
      const path = client && !isProvided(specifier) ? CLIENT_PREFIX + client : specifier;
      if (!isProvided(path)) return undefined;
      return kind === "require-call" ? { path, external: true } : { path, namespace: "racelab" };
    });
    bundler.onLoad({ filter: /./, namespace: "racelab" }, ({ path }) => ({ contents: facade(path) }));
  },
};
