import { open, stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { InputError } from "../engine/scenario/errors.ts";
import type { ScenarioOptions } from "./scenario-options.ts";

/** How each kind of output begins. */
const KINDS = {
  out: { name: "trace", start: /^\uFEFF?\s*\{\s*"format":\s*"racelab-trace"/ },
  html: { name: "report", start: /^<!doctype html>[\s\S]*<title>Racelab<\/title>\s*<style>/ },
} as const;

async function startOf(path: string): Promise<string> {
  const file = await open(path);
  const { buffer, bytesRead } = await file.read({ buffer: Buffer.alloc(1024) }).finally(() => file.close());
  return buffer.toString("utf8", 0, bytesRead);
}

/**
 * Refuses, before any work is done, an output that cannot be saved or that would destroy a file. Only an earlier
 * output of the same kind is ever replaced: that protects whatever a scenario or a program reads, under any name.
 */
export async function checkOutputFiles(options: Pick<ScenarioOptions, "out" | "html">): Promise<void> {
  if (options.out && options.html && resolve(options.out) === resolve(options.html))
    throw new InputError(`--out and --html both name ${options.out}. Give each a file of its own.`);
  for (const option of ["out", "html"] as const) {
    const path = options[option];
    if (!path) continue;
    const { name, start } = KINDS[option];
    const refusal = (reason: string) => new InputError(`The ${name} cannot be saved as ${path}: ${reason}`);
    const [folder, existing] = await Promise.all(
      [dirname(path), path].map((one) => stat(one).catch(() => undefined)),
    );
    if (!folder?.isDirectory()) throw refusal(`there is no folder ${dirname(path)}.`);
    if (existing?.isDirectory()) throw refusal("that is a folder.");
    if (!existing?.isFile() || existing.size === 0 || start.test(await startOf(path).catch(() => "")))
      continue;
    throw refusal(
      `that file exists and is not a Racelab ${name}. Give --${option} another name, or delete the file.`,
    );
  }
}
