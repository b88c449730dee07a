import { InputError } from "../engine/scenario/errors.ts";
import type { Limits, SearchReport } from "../engine/search/report.ts";
import type { Raced } from "../live/race/race.ts";
import { fileEntry } from "../runtime/node/entry.ts";
import { supervise } from "../runtime/node/supervise.ts";
import type { ExploreOptions, RunOptions, ScenarioOptions } from "./scenario-options.ts";
import { printable } from "./style.ts";

async function jobFor(file: string, { variant, threads, param: params }: ScenarioOptions) {
  if (variant !== undefined)
    throw new InputError("Only lessons have variants. Give a file its numbers with --param.");
  return { entry: await fileEntry(file), settings: { threads, params } };
}

export async function searchFile(
  file: string,
  options: ExploreOptions,
  limits: Partial<Limits>,
  signal: AbortSignal,
): Promise<SearchReport[]> {
  return supervise(
    {
      kind: "explore",
      ...(await jobFor(file, options)),
      faults: options.faults,
      late: options.late,
      maxDelay: options.maxDelay,
      limits,
    },
    { signal },
  );
}

export async function raceFile(file: string, options: RunOptions, signal: AbortSignal): Promise<Raced> {
  const { redis, jitter } = options;
  return supervise(
    { kind: "run", ...(await jobFor(file, options)), redis, jitter },
    { signal, onPrint: (text) => process.stderr.write(printable(text)) },
  );
}
