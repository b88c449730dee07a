import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import zopfli from "@gfx/zopfli";
import type { Plugin } from "vite";

const COMPRESSIBLE = /\.(js|css|html|svg|json|wasm)$/;

const quickly = (bytes: Buffer) => promisify(gzip)(bytes, { level: 9 });
/** Zopfli's gzip is about 4% smaller and far slower to make, so it is kept for what every visitor loads. */
const tightly = (bytes: Buffer) => zopfli.gzipAsync(bytes, { numiterations: 1 });

/** Puts a .gz beside each built file. Browsers take Brotli only over https, which a classroom lacks. */
export function precompress(): Plugin {
  return {
    name: "racelab-precompress",
    async writeBundle({ dir = "" }, bundle) {
      const atStart = Object.values(bundle).flatMap((file) =>
        file.type === "chunk" && file.isEntry
          ? [file.fileName, ...file.imports, ...(file.viteMetadata?.importedCss ?? [])]
          : [],
      );
      const names = Object.keys(bundle).filter((name) => COMPRESSIBLE.test(name));
      await Promise.all(
        names.map(async (name) => {
          const compress = atStart.includes(name) ? tightly : quickly;
          await writeFile(join(dir, `${name}.gz`), await compress(await readFile(join(dir, name))));
        }),
      );
    },
  };
}
