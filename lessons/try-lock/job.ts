import { type BankJob, leasedLockJob, lockGivenBack } from "../marking/bank-jobs.ts";
import { NOBODY_PAID } from "../marking/complaints.ts";
import { allOf, type Check } from "../marking/job.ts";

const somebodyPaid: Check = ({ results }) =>
  results.some(({ value }) => value === "paid") ? undefined : NOBODY_PAID;

export default { ...leasedLockJob(), done: allOf(somebodyPaid, lockGivenBack) } satisfies BankJob;
