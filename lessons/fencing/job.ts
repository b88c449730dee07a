import { bankJob, lostLockCases } from "../marking/bank-jobs.ts";

export default bankJob(...lostLockCases({ pause: 1 }));
