import type { Limits, SearchReport } from "../../engine/explore/report.ts";
import { InputError } from "../../engine/scenario/errors.ts";
import { fileEntry } from "../files/entry.ts";
import { supervise } from "../files/supervise.ts";
import type { Raced } from "../live/race.ts";
import type { ExploreOptions } from "./explore.ts";
import type { RunOptions } from "./run.ts";
import type { ScenarioOptions } from "./scenario-options.ts";
import { printable } from "./style.ts";

async function jobFor(file: string, { variant, threads, param: params }: ScenarioOptions) {
  if (variant !== undefined)
    throw new InputError("Only lessons have variants. Give a file its numbers with --param.");
  return { entry: await fileEntry(file), settings: { threads, params } };
}

export async function searchFile(
  file: string,
  options: ExploreOptions,
  limits: Limits,
  signal: AbortSignal,
): Promise<SearchReport[]> {
  return supervise(
    { kind: "explore", ...(await jobFor(file, options)), faults: options.faults, limits },
    { signal },
  );
}

export async function raceFile(file: string, options: RunOptions, signal: AbortSignal): Promise<Raced> {
  const job = { kind: "run", ...(await jobFor(file, options)), jitter: options.jitter } as const;
  const supervision = { signal, onPrint: (text: string) => process.stderr.write(printable(text)) };
  if (options.redis) return supervise({ ...job, redis: options.redis }, supervision);

  // A private server belongs to this process, so that it is stopped even when the child has to be killed.
  const backend = await (await import("../backends/open.ts")).openBackend(undefined);
  try {
    if (backend.kind === "builtin") return await supervise({ ...job, redis: "builtin" }, supervision);
    const { path, host, port } = backend.connect({ lazyConnect: true }).options;
    return await supervise(
      { ...job, redis: { label: backend.label, address: { path, host, port } } },
      supervision,
    );
  } finally {
    await backend.close();
  }
}
