/** The searches that mark an exercise. This module loads only with an exercise. */
import type { Case, Job } from "./job.ts";

const jobs = import.meta.glob<Job>("../*/job.ts", { import: "default", eager: true });

/** A case, searched either with punctual threads or with threads that may be late. */
export interface Trial extends Case {
  readonly late: boolean;
}

export function jobOf(lesson: string): Job {
  const job = jobs[`../${lesson}/job.ts`];
  if (!job) throw new Error(`lessons/${lesson}/job.ts is missing`);
  return job;
}

export function trialsOf(lesson: string): Trial[] {
  return jobOf(lesson).cases.flatMap((each) =>
    (each.alsoLate ? [false, true] : [false]).map((late) => ({ ...each, late })),
  );
}
