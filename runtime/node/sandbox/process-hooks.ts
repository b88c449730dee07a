/** Process-wide hooks. They act only on code that belongs to a run, which its async context (`frames`) tells. */
import { createHook } from "node:async_hooks";
import { frames } from "./sandbox.ts";

/** The kinds of asynchronous resource that finish in real time, outside the scheduler's control. */
const REAL_WORK = /^(?:Timeout|BLOBREADER|FILEHANDLE\w*|FS\w+|MESSAGEPORT|WORKER|\w+WRAP)$/;

let installed = false;

function blame(error: unknown): void {
  const sandbox = frames.getStore()?.sandbox;
  if (!sandbox) throw error;
  sandbox.host.fail(error);
}

export function installProcessHooks(): void {
  if (installed) return;
  installed = true;
  process.on("unhandledRejection", blame).on("uncaughtException", blame);

  // This refuses real timers and I/O that code reaches by some way other than its run's globals and modules.
  createHook({
    init(_id, kind) {
      if (kind === "PROMISE" || !REAL_WORK.test(kind)) return;
      frames
        .getStore()
        ?.sandbox.report(`The code started real asynchronous work (${kind}), which cannot be scheduled.`);
    },
  }).enable();
}
