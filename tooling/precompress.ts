import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { Plugin } from "vite";

const COMPRESSIBLE = /\.(js|css|html|svg|json|wasm)$/;

/** Puts a .gz beside each built file. Browsers take Brotli only over https, which a classroom lacks. */
export function precompress(): Plugin {
  return {
    name: "racelab-precompress",
    async writeBundle({ dir = "" }, bundle) {
      const paths = Object.keys(bundle)
        .filter((name) => COMPRESSIBLE.test(name))
        .map((name) => join(dir, name));
      await Promise.all(
        paths.map(async (path) =>
          writeFile(`${path}.gz`, await promisify(gzip)(await readFile(path), { level: 9 })),
        ),
      );
    },
  };
}
