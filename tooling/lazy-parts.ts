import { basename, posix } from "node:path";
import { parse } from "acorn";
import { simple } from "acorn-walk";
import MagicString from "magic-string";
import type { Plugin, Rolldown } from "vite";

/** A chunk's file and every file that must be there for it to run, dependencies first. */
function filesOf(name: string, bundle: Rolldown.OutputBundle, seen = new Set<string>()): string[] {
  const chunk = bundle[name];
  if (chunk?.type !== "chunk" || seen.has(name)) return [];
  seen.add(name);
  const { importedCss = [], importedAssets = [] } = chunk.viteMetadata ?? {};
  return [
    ...chunk.imports.flatMap((imported) => filesOf(imported, bundle, seen)),
    ...importedCss,
    ...[...importedAssets].filter((asset) => asset.endsWith(".wasm")),
    name,
  ];
}

/**
 * Turns each `import()` into a call of `loadPart` (web/parts/load-part.ts) that lists the files it needs, so
 * that every lazily loaded part outlasts an outage with no code of its own.
 */
export function lazyParts(): Plugin {
  return {
    name: "racelab-lazy-parts",
    enforce: "post",
    generateBundle(_, bundle) {
      const chunks = Object.values(bundle).filter((file) => file.type === "chunk");
      const atStart = chunks.flatMap(({ isEntry, fileName }) => (isEntry ? filesOf(fileName, bundle) : []));
      for (const chunk of chunks.filter(({ dynamicImports }) => dynamicImports.length > 0)) {
        const present = new Set([...atStart, ...filesOf(chunk.fileName, bundle)]);
        const code = new MagicString(chunk.code);
        simple(parse(chunk.code, { ecmaVersion: "latest", sourceType: "module" }), {
          ImportExpression({ source, start, end }) {
            const target = posix.join(
              posix.dirname(chunk.fileName),
              chunk.code.slice(source.start + 1, source.end - 1),
            );
            if (!bundle[target]) return;
            const needs = filesOf(target, bundle).filter((file) => !present.has(file));
            const files = [...new Set([target, ...needs])].map((file) => JSON.stringify(basename(file)));
            code.overwrite(start, end, `loadPart(${files})`);
          },
        });
        chunk.code = code.toString();
      }
    },
  };
}
