import { realpath, stat } from "node:fs/promises";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "../../engine/scenario/errors.ts";
import type { Entry } from "./job.ts";

const EXTENSION = /\.[cm]?[jt]s$/i;

export async function fileEntry(file: string | URL): Promise<Entry> {
  const path = file instanceof URL || file.startsWith("file:") ? fileURLToPath(file) : resolve(file);
  const found = await stat(path).catch((error: NodeJS.ErrnoException) => {
    throw new InputError(`${path}: ${error.code === "ENOENT" ? "There is no such file." : error.message}`);
  });
  if (!found.isFile() || !EXTENSION.test(path)) {
    throw new InputError(`${path}: A scenario is a file whose name ends in .ts, .js or .mjs.`);
  }
  // Like Node, follow a symbolic link, so that imports resolve from the real file's folder.
  return { path: await realpath(path) };
}
