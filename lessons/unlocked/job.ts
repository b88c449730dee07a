import { bankJob, THREE_THREADS } from "../marking/bank-jobs.ts";

export default bankJob(THREE_THREADS);
