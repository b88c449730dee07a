import { releaseJob } from "../marking/bank-jobs.ts";

export default releaseJob();
