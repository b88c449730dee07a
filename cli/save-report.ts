import { loadSource } from "../lessons/catalog.ts";
import type { Findings } from "../server/wire/report.ts";
import { saveHtmlReport, titleOfFile } from "./html-report.ts";
import { namesFile, type ScenarioOptions } from "./scenario-options.ts";

export async function saveReport(
  path: string,
  target: string | undefined,
  options: ScenarioOptions,
  findings: Findings,
): Promise<void> {
  const { variant } = options;
  const about =
    target === undefined
      ? { title: (await import("./program/commands.ts")).programName(options) }
      : namesFile(target)
        ? { title: titleOfFile(target) }
        : { title: variant ? `${target} / ${variant}` : target, source: await loadSource(target, variant) };
  saveHtmlReport(path, { ...findings, ...about });
}
