import { leasedLockJob } from "../marking/bank-jobs.ts";

export default leasedLockJob();
