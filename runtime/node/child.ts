/** The process that runs one job on a user's file. Its parent ends it once it has answered. */
import { InputError, RefusedError } from "../../engine/scenario/errors.ts";
import { bundle } from "./bundle.ts";
import { interrupted } from "./interrupted.ts";
import type { ChildMessage, Job } from "./job.ts";
import { loadScenario } from "./load.ts";
import { perform } from "./perform.ts";
import { changeToSharedObjects } from "./sandbox/shared-objects.ts";
import { startWatchdog } from "./start-watchdog.ts";

const post = (message: ChildMessage) => process.send?.(message, () => {});

async function answer(job: Job, signal: AbortSignal): Promise<ChildMessage> {
  try {
    const bundled = await bundle(job.entry);
    startWatchdog(job, bundled.lines);
    const print = job.kind === "run" ? (text: string) => post({ kind: "print", text }) : undefined;
    const scenario = await loadScenario(bundled, job.settings, print);
    if (scenario.target) {
      const onStatus = (text: string) => post({ kind: "status", text });
      const onNotice = (text: string) => post({ kind: "print", text: `${text}\n` });
      const { performProgram } = await import("./perform-program.ts");
      return {
        kind: "done",
        result: await performProgram(scenario, scenario.target, job, { signal, onStatus, onNotice }),
      };
    }
    if (job.kind === "run" && job.trace)
      throw new InputError(
        `Only processes and requests can be given a trace's turns. Search ${job.entry.path} with "racelab explore".`,
      );
    const result = await perform(scenario, job, signal);
    const change = changeToSharedObjects();
    if (change) throw new RefusedError(bundled.lines.locate(change, undefined, undefined));
    return { kind: "done", result };
  } catch (error) {
    if (error instanceof InputError) return { kind: "bad-input", message: error.message };
    throw error;
  }
}

const cancelled = new AbortController();
const cancel = () => cancelled.abort();
interrupted().addEventListener("abort", cancel);

process.on("disconnect", cancel).on("message", async (message: Job | "cancel") => {
  if (message === "cancel") return cancel();
  post(await answer(message, cancelled.signal));
  if (!process.connected) process.exit();
  process.on("disconnect", () => process.exit());
});
