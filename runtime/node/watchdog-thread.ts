/** A second thread in the process that runs a user's code. It ends that process if the code never yields, or uses too much memory. */
import { writeSync } from "node:fs";
import { Session } from "node:inspector/promises";
import { setTimeout } from "node:timers/promises";
import { workerData } from "node:worker_threads";
import { LAST_WORDS_FD, OUT_OF_MEMORY, type Watch, WHEREABOUTS } from "./job.ts";

const POLL_MS = 20;

const { pulse, maxStallMs, maxMemoryMb, path }: Watch = workerData;

async function trouble(): Promise<string> {
  // This counts its own polls and not elapsed time, so that a machine waking from sleep does not look like a stall.
  for (let polls = 0, last = 0; polls * POLL_MS < maxStallMs; ) {
    await setTimeout(POLL_MS);
    if (process.memoryUsage.rss() > maxMemoryMb * 2 ** 20) return OUT_OF_MEMORY;
    const beat = Atomics.load(pulse, 0);
    polls = beat === last ? polls + 1 : 0;
    last = beat;
  }
  return `It ran for ${maxStallMs / 1000} s without waiting for anything: look for an endless loop. The clock stands still while code runs.`;
}

/** The inspector can interrupt running code, and what it evaluates sees that code's stack. */
async function whereabouts(): Promise<string | undefined> {
  const session = new Session();
  session.connectToMainThread();
  return (await session.post("Runtime.evaluate", { expression: `${WHEREABOUTS}()` })).result.value;
}

const cause = await trouble();
// Memory goes on growing while we wait to be told where.
const patienceMs = cause === OUT_OF_MEMORY ? 300 : 3000;
const where = await Promise.race([whereabouts().catch(() => undefined), setTimeout(patienceMs, undefined)]);
try {
  writeSync(LAST_WORDS_FD, `${where ?? `${path}: The code`} was stopped. ${cause}`);
} finally {
  process.kill(process.pid, "SIGKILL");
}
