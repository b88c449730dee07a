/** Finds the scenarios among the files and folders that a command names. */
import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../engine/scenario/errors.ts";

const CODE = /(?<!\.(?:test|spec|config|d))\.[cm]?[jt]s$/i;
const DEFAULT_EXPORT =
  /\bexport\s+default\b|\bas\s+default\b|\bexport\s*\{\s*default\b|\bmodule\.exports\s*=/;
const SCENARIO_FUNCTION = /\b(?:thread|setup|check)\s*[(:,]/;

export interface ScenarioFile {
  readonly path: string;
  /** It was found in a folder, and nothing in its text says that its default export is meant as a scenario. */
  readonly mayBeHelper: boolean;
}

export async function isFolder(path: string): Promise<boolean> {
  return (await stat(path).catch(() => undefined))?.isDirectory() ?? false;
}

async function inFolder(folder: string): Promise<ScenarioFile[]> {
  const found: ScenarioFile[] = [];
  const entries = await readdir(folder, { withFileTypes: true });
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(folder, entry.name);
    if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
    if (entry.isDirectory()) found.push(...(await inFolder(path)));
    else if (CODE.test(entry.name)) {
      const text = await readFile(path, "utf8");
      if (DEFAULT_EXPORT.test(text)) found.push({ path, mayBeHelper: !SCENARIO_FUNCTION.test(text) });
    }
  }
  return found;
}

/** A named file is always taken. Of a folder's files, those with a default export are, tests aside. */
export async function scenarioFiles(paths: readonly string[]): Promise<ScenarioFile[]> {
  const files = new Map<string, ScenarioFile>();
  for (const path of paths) {
    const found = (await isFolder(path)) ? await inFolder(path) : [{ path: join(path), mayBeHelper: false }];
    if (found.length === 0) throw new InputError(`${path}: No file in this folder has a default export.`);
    for (const file of found) files.set(file.path, file);
  }
  return [...files.values()];
}
