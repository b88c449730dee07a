import { totalsOf } from "../engine/trace/analysis/totals.ts";
import { measurePoints, type Point, type Sample, type Sampler } from "../lessons/costs.ts";
import { raceLesson } from "../live/race/race-lesson.ts";
import type { Runner } from "../live/runner/runner.ts";
import { withRunner } from "../live/with-runner.ts";
import { interrupted } from "../runtime/node/interrupted.ts";

function samplerOn(runner: Runner, signal: AbortSignal): Sampler {
  return async (races) => {
    const samples: Sample[] = [];
    while (samples.length < races.runs) {
      const { trace, stoppedBy } = await raceLesson(runner, races, { signal });
      if (stoppedBy) return undefined;
      samples.push({ outcome: trace.ending?.outcome, verdict: trace.verdict, cost: totalsOf(trace) });
    }
    return samples;
  };
}

export function measureCosts(redis: string | undefined): Promise<Point[]> {
  const signal = interrupted();
  return withRunner(redis, (runner) => measurePoints(samplerOn(runner, signal)));
}
