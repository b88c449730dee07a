/** `explore`, `run` and `replay`, for a program that the command line names. */
import { InputError } from "../../engine/scenario/errors.ts";
import type { Scope } from "../../engine/search/bounds.ts";
import type { SearchReport } from "../../engine/search/report.ts";
import type { Description } from "../../engine/thread/learned/described.ts";
import type { Trace } from "../../engine/trace/trace.ts";
import type { RealRun } from "../../runtime/program/drive/conclude.ts";
import { scenarioOf } from "../../runtime/program/from-options.ts";
import { type ProgramJob, performJob } from "../../runtime/program/job.ts";
import { nameOf, type Target } from "../../runtime/program/target.ts";
import type { RunOptions, ScenarioOptions } from "../scenario-options.ts";
import type { ProgramOptions } from "./options.ts";
import { Status } from "./status.ts";

function targetOf({ command, request, header: headers, body, listen, app }: ProgramOptions): Target {
  if (command && request !== undefined)
    throw new InputError("Give --request or a command after --, not both.");
  if (request !== undefined) return { request, headers, body, listen, app };
  if (!command?.[0]) throw new InputError("Give the program after --, such as: -- python deduct.py");
  if (app ?? body ?? headers) throw new InputError("--app, --header and --body go with --request.");
  return { command, listen };
}

export const programName = (options: ProgramOptions) => nameOf(targetOf(options));

const described = ({
  threads,
  setup = [],
  outcome,
  expect = [],
  lock = [],
}: ScenarioOptions): Description => ({
  ...{ threads, setup, outcome, expect },
  locks: lock,
});

async function perform<Job extends ProgramJob>(
  job: Job,
  description: Description,
  options: ScenarioOptions,
  signal: AbortSignal,
) {
  if (options.variant !== undefined || options.param)
    throw new InputError(
      "--variant and --param are for lessons and scenario files. Give a program its own arguments.",
    );
  const status = new Status();
  const given = scenarioOf(targetOf(options), description);
  const onNotice = (text: string) => console.error(text);
  return performJob(given, job, {
    ...options,
    redis: options.programRedis,
    signal,
    onStatus: status.show,
    onNotice,
  }).finally(() => status.clear());
}

export function searchProgram(
  options: ScenarioOptions,
  scope: Scope,
  signal: AbortSignal,
): Promise<SearchReport[]> {
  return perform({ kind: "explore", scope }, described(options), options, signal);
}

export function raceProgram(options: RunOptions, signal: AbortSignal): Promise<RealRun> {
  if (options.jitter) throw new InputError("--jitter is for lessons and scenario files.");
  return perform({ kind: "run" }, described(options), options, signal);
}

/** The trace gives the data and what is expected, unless an option does. It never says which program to start. */
export function replayOnProgram(
  trace: Trace,
  options: ScenarioOptions,
  signal: AbortSignal,
): Promise<RealRun> {
  const { origin, locks, threads, judgedBy } = trace.subject;
  const saved = origin.kind === "program" ? origin : undefined;
  const description = {
    threads: saved?.launched ?? threads,
    setup: options.setup ?? trace.setup.map(({ command }) => command),
    outcome: options.outcome ?? saved?.outcome,
    expect: options.expect ?? saved?.expect ?? [],
    locks: options.lock ?? locks,
  };
  if (judgedBy.includes("check") && description.expect.length === 0)
    throw new InputError(
      "This trace was judged by a scenario's check. Name that scenario's file after it, or give --expect.",
    );
  return perform({ kind: "replay", trace }, description, options, signal);
}
