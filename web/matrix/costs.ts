/** What each strategy costs on the live Redis, with no fault, as more threads contend. */
import type { Scenario } from "../../engine/scenario/scenario.ts";
import { settle } from "../../engine/scenario/subject.ts";
import type { Subject } from "../../engine/trace/trace.ts";
import { loadScenario } from "../../lessons/catalog.ts";
import { type Strategy, strategies } from "../../lessons/matrix.ts";
import { PARAMETERS } from "../../lessons/parameters.ts";
import type { ResponseOf } from "../../server/wire/responses.ts";
import { RequestError, request } from "../socket/client.ts";
import type { Work } from "../socket/job.ts";

export const CONTENTION = [1, 10, 30, 100];
export const RUNS_PER_POINT = 3;

/** Lessons choose these to show a failure. For a fair comparison, every strategy gets the same. */
const EQUAL_FOOTING = { work: 0, lease: PARAMETERS.lease?.max, timeout: PARAMETERS.timeout?.max };

export interface Point {
  readonly strategy: Strategy;
  readonly threads: number;
  /** Absent if the run passed the server's limit on events or time. */
  readonly cost?: { readonly commands: number; readonly durationMs: number };
}

type Sample = ResponseOf<"sample">;

function subjectFor({ lesson, variant }: Strategy, scenario: Scenario, threads: number): Subject {
  const subject = settle(scenario, { kind: "lesson", lesson, variant }, { threads });
  const equal = Object.entries(EQUAL_FOOTING).filter(([name]) => name in subject.params);
  return { ...subject, params: Object.assign({}, subject.params, Object.fromEntries(equal)) };
}

/** A thread that gave up made none. In a broken run the balance says nothing, so each thread counts. */
function deductionsIn({ outcome, verdict }: Sample, { ledger, params, threads }: Subject): number {
  if (verdict !== "holds" || !ledger) return threads;
  return Math.max(1, (Number(params[ledger.key]) - Number(outcome)) / ledger.amount);
}

const median = (values: readonly number[]) =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

async function measure(strategy: Strategy, threads: number, signal: AbortSignal): Promise<Point> {
  const { lesson, variant } = strategy;
  const subject = subjectFor(strategy, await loadScenario(lesson, variant), threads);
  const samples: Sample[] = [];
  try {
    await request(
      {
        type: "repeat",
        lesson,
        variant,
        threads,
        params: subject.params,
        runs: RUNS_PER_POINT,
        fault: false,
        traces: false,
      },
      (answer) => answer.type === "sample" && samples.push(answer),
      signal,
    );
  } catch (error) {
    const tooBig =
      error instanceof RequestError && (error.code === "too-long" || error.code === "too-many-events");
    if (tooBig) return { strategy, threads };
    throw error;
  }
  const commands = median(samples.map((sample) => sample.cost.commands / deductionsIn(sample, subject)));
  return {
    strategy,
    threads,
    cost: { commands, durationMs: median(samples.map(({ cost }) => cost.durationMs)) },
  };
}

export const measureCosts: Work<readonly Point[]> = async (report, signal) => {
  const points: Point[] = [];
  for (const threads of CONTENTION) {
    for (const strategy of strategies) {
      points.push(await measure(strategy, threads, signal));
      report([...points]);
    }
  }
};

export const pointAt = (points: readonly Point[], strategy: Strategy, threads: number | undefined) =>
  points.find((point) => point.strategy === strategy && point.threads === threads);
