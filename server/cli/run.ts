import { variantOf } from "../../lessons/catalog.ts";
import { raceLesson } from "../live/race-lesson.ts";
import { interrupted } from "./interrupted.ts";
import { printRun } from "./print-run.ts";
import { namesFile, type ScenarioOptions } from "./scenario-options.ts";
import { withRunner } from "./with-runner.ts";

export interface RunOptions extends ScenarioOptions {
  readonly redis?: string;
  readonly jitter?: number;
  readonly fault: boolean;
}

export async function runCommand(target: string, options: RunOptions): Promise<void> {
  const signal = interrupted();
  if (namesFile(target))
    return printRun(await (await import("./file.ts")).raceFile(target, options, signal), options);
  const { raceFault } = variantOf(target, options.variant);
  const asked = { ...options, lesson: target, params: options.param };
  if (raceFault && options.fault && !options.json) {
    console.log(`This race injects one ${raceFault.kind} fault; --no-fault leaves it out.`);
  }
  await printRun(await withRunner(options.redis, (runner) => raceLesson(runner, asked, { signal })), options);
}
