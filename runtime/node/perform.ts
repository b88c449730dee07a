import { setImmediate } from "node:timers/promises";
import type { Runnable } from "../../engine/scenario/host.ts";
import { checkMemory } from "../../engine/search/memory-check.ts";
import type { SearchReport } from "../../engine/search/report.ts";
import { refuseUnusedLocks } from "../../engine/search/vacuity.ts";
import { virtualProgram } from "../../engine/thread/virtual-program.ts";
import type { ExploreJob, Job, Results, RunJob } from "./job.ts";
import { search } from "./search-within-heap.ts";
import { withUsedSources } from "./used-sources.ts";

async function exploreJob(runnable: Runnable, job: ExploreJob, signal: AbortSignal) {
  const trimmed = (found: SearchReport["violations"]) =>
    found.map((one) => ({ ...one, trace: withUsedSources(one.trace) }));
  const reports = await search(runnable, job, signal);
  refuseUnusedLocks(runnable.subject, reports);
  return reports.map((report) => ({
    ...report,
    violations: trimmed(report.violations),
    observations: trimmed(report.observations),
    beyondMaxDelay: trimmed(report.beyondMaxDelay),
  }));
}

async function runJob(runnable: Runnable, job: RunJob, signal: AbortSignal): Promise<Results["run"]> {
  const [{ withRunner }, { race }] = await Promise.all([
    import("../../live/with-runner.ts"),
    import("../../live/race/race.ts"),
  ]);
  await checkMemory(virtualProgram(runnable, setImmediate));
  const { trace, differences, stoppedBy } = await withRunner(job.redis, (runner) =>
    race(runner, runnable, { jitter: job.jitter, signal }),
  );
  return {
    trace: withUsedSources(trace),
    differences,
    // An error's own fields would not survive the way to the parent.
    ...(stoppedBy && { stoppedBy: { ...stoppedBy, message: stoppedBy.message } }),
  };
}

export function perform(runnable: Runnable, job: Job, signal: AbortSignal): Promise<Results[Job["kind"]]> {
  return job.kind === "run" ? runJob(runnable, job, signal) : exploreJob(runnable, job, signal);
}
