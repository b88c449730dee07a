/** The searches that mark an exercise. This module loads only with an exercise. */
import type { Case, Job } from "./job.ts";

const jobs = import.meta.glob<Job>(["../*/job.ts", "!./job.ts"], { import: "default", eager: true });

/** A case, searched either with punctual threads or with threads that may be late. */
export interface Trial extends Case {
  readonly late: boolean;
}

export function jobOf(lesson: string): Job {
  const job = jobs[`../${lesson}/job.ts`];
  if (!job) throw new Error(`lessons/${lesson}/job.ts is missing`);
  return job;
}

/** The searches with late threads come last, because they are the slowest. */
export function trialsOf(lesson: string): Trial[] {
  const { cases } = jobOf(lesson);
  return [
    ...cases.map((each) => ({ ...each, late: false })),
    ...cases.filter(({ alsoLate }) => alsoLate).map((each) => ({ ...each, late: true })),
  ];
}
