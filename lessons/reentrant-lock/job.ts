import { type BankJob, ownLockJob } from "../marking/bank-jobs.ts";

export default { ...ownLockJob(), judgedBy: ["deadlock"] } satisfies BankJob;
