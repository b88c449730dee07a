import { basename, dirname, join, resolve } from "node:path";
import { loadSource } from "../../lessons/catalog.ts";
import { saveHtmlReport } from "../files/html-report.ts";
import type { Findings } from "../wire/report.ts";
import { namesFile, type ScenarioOptions } from "./scenario-options.ts";

export async function saveReport(
  path: string,
  target: string,
  { variant }: ScenarioOptions,
  findings: Findings,
): Promise<void> {
  // A report gets passed around, so it does not say where on this machine the file was.
  const about = namesFile(target)
    ? { title: join(basename(dirname(resolve(target))), basename(target)) }
    : { title: variant ? `${target} / ${variant}` : target, source: await loadSource(target, variant) };
  await saveHtmlReport(path, { ...findings, ...about });
}
