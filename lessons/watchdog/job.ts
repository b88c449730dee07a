import { slowWorkJob } from "../marking/bank-jobs.ts";

export default slowWorkJob();
