import type { EndContext, SetupContext } from "racelab";

const JOBS = ["invoice", "receipt", "reminder"];

export const setup = ({ redis }: SetupContext) => redis.rpush("jobs", ...JOBS);

/** A job may be waiting, claimed (from where it can be put back) or done, but never nowhere. */
export async function check({ redis }: EndContext) {
  const places = await Promise.all(["jobs", "claimed", "done"].map((list) => redis.lrange(list, 0, -1)));
  const lost = JOBS.find((job) => !places.flat().includes(job));
  return lost && `the job "${lost}" was lost`;
}
