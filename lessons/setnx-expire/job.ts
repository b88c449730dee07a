import { sharedLockJob, TWO_THREADS } from "../marking/bank-jobs.ts";

export default sharedLockJob({ ...TWO_THREADS, params: { work: 10 }, withinMs: 1000 });
