import { basename, dirname, join, resolve } from "node:path";
import { loadSource } from "../lessons/catalog.ts";
import type { Findings } from "../server/wire/report.ts";
import { saveHtmlReport } from "./html-report.ts";
import { namesFile, type ScenarioOptions } from "./scenario-options.ts";

export async function saveReport(
  path: string,
  target: string | undefined,
  options: ScenarioOptions,
  findings: Findings,
): Promise<void> {
  // A report gets passed around, so it does not say where on this machine the file was.
  const { variant } = options;
  const about =
    target === undefined
      ? { title: (await import("./program/commands.ts")).programName(options) }
      : namesFile(target)
        ? { title: join(basename(dirname(resolve(target))), basename(target)) }
        : { title: variant ? `${target} / ${variant}` : target, source: await loadSource(target, variant) };
  await saveHtmlReport(path, { ...findings, ...about });
}
