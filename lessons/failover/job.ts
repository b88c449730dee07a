import { bankJob, lostLockCases } from "../marking/bank-jobs.ts";

export default bankJob(...lostLockCases({ failover: 1 }, { pause: 1 }));
