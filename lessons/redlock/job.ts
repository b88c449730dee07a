import {
  type BankJob,
  lockGivenBack,
  moneyAddsUp,
  survivorsPaid,
  TWO_THREADS,
} from "../marking/bank-jobs.ts";
import { allOf } from "../marking/job.ts";

const PATIENT = { ...TWO_THREADS, params: { amount: 70, timeout: 2000 } };

export default {
  check: moneyAddsUp,
  // With a timeout of 0 each thread asks once, and may rightly give up if another is asking too.
  done: allOf(lockGivenBack, (end) =>
    end.params.timeout || end.results.length === 1 ? survivorsPaid(end) : undefined,
  ),
  cases: [
    { threads: 2, data: { balance: 200 }, alsoLate: true },
    { threads: 2, firstAbsent: true, params: { amount: 8 }, data: { balance: 55 } },
    { ...TWO_THREADS, faults: { "clock-jump": 1 } },
    { ...TWO_THREADS, faults: { pause: 1 } },
    { ...PATIENT, faults: { crash: 1 }, check: allOf(moneyAddsUp, survivorsPaid) },
  ],
} satisfies BankJob;
