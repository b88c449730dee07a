/** A package may name others that it loads only on demand. As in Node, one that is missing fails only then. */
import type { BuildFailure, Plugin } from "esbuild";

const inPackage = (file: string) => /(?:^|[\\/])node_modules[\\/]/.test(file);

export function unresolvedInPackages({ errors = [] }: Partial<BuildFailure>): string[] {
  return errors.flatMap(({ text, location }) =>
    inPackage(location?.file ?? "") ? (/^Could not resolve "([^.].*)"$/.exec(text)?.[1] ?? []) : [],
  );
}

export function optionalPackages(names: readonly string[]): Plugin {
  return {
    name: "optional-packages",
    setup(bundler) {
      if (names.length === 0) return;
      bundler.onResolve({ filter: /^[^./]/ }, ({ path, kind, importer }) =>
        names.includes(path) && kind !== "import-statement" && inPackage(importer)
          ? { path, external: true }
          : undefined,
      );
    },
  };
}
