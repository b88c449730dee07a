import { bankJob, moneyAddsUp, survivorsPaid, THREE_THREADS, TWO_THREADS } from "../marking/bank-jobs.ts";
import { allOf } from "../marking/job.ts";

export default bankJob(THREE_THREADS, {
  ...TWO_THREADS,
  faults: { "lost-reply": 1 },
  // Otherwise a sleep could keep the requests apart, and remembering only the last one would pass.
  alsoLate: true,
  check: allOf(moneyAddsUp, survivorsPaid),
});
