/**
 * A user's code runs in a process of its own. A worker thread would start sooner, but it cannot be ended
 * inside a built-in function, and when it exhausts its heap it can abort the test runner around it.
 */
import { fork } from "node:child_process";
import { once } from "node:events";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { InputError, RefusedError } from "../../engine/scenario/errors.ts";
import {
  type ChildMessage,
  type Job,
  LAST_WORDS_FD,
  memoryCapMb,
  OUT_OF_MEMORY,
  type Results,
} from "./job.ts";

export interface Supervision {
  readonly signal?: AbortSignal | undefined;
  /** Takes the code's console output in a live run. */
  readonly onPrint?: ((text: string) => void) | undefined;
  /** Takes a line of progress, which replaces the one before. */
  readonly onStatus?: ((text: string) => void) | undefined;
}

/** How long a cancelled job has to report what it found, and to clean up. */
const GRACE_MS = 3000;
/** The heap's limit is below the watchdog's, so V8 collects its garbage before the watchdog can take it for a leak. */
const OUTSIDE_HEAP_MB = 250;

export async function supervise<Given extends Job>(
  job: Given,
  { signal, onPrint, onStatus }: Supervision = {},
): Promise<Results[Given["kind"]]> {
  const child = fork(new URL(/* @vite-ignore */ "file-child.js", import.meta.url), {
    // The caller's loaders, debugger and coverage are no part of the job.
    execArgv: [`--max-old-space-size=${memoryCapMb(job) - OUTSIDE_HEAP_MB}`, "--max-semi-space-size=32"],
    env: { ...process.env, NODE_OPTIONS: "", NODE_V8_COVERAGE: "" },
    stdio: ["ignore", "ignore", "pipe", "ipc", "pipe"],
    serialization: "advanced",
  });
  const kill = () => child.kill("SIGKILL");
  const cancel = () => {
    child.send("cancel", () => {});
    setTimeout(kill, GRACE_MS).unref();
  };
  let answer: ChildMessage | undefined;
  child.on("message", (message: ChildMessage) => {
    if (message.kind === "print") return onPrint?.(message.text);
    if (message.kind === "status") return onStatus?.(message.text);
    answer = message;
    kill();
  });
  child.send(job, () => {});
  if (signal?.aborted) cancel();
  signal?.addEventListener("abort", cancel);
  const said = (fd: number) => text(child.stdio[fd] as Readable);
  const [lastWords, errors] = [said(LAST_WORDS_FD), said(2)];
  await once(child, "exit").finally(() => signal?.removeEventListener("abort", cancel));

  if (answer?.kind === "done") return answer.result as Results[Given["kind"]];
  if (answer?.kind === "bad-input") throw new InputError(answer.message);
  signal?.throwIfAborted();
  if (await lastWords) throw new RefusedError(await lastWords);
  if (child.exitCode === null)
    throw new RefusedError(`${job.entry.path}: The code was stopped. ${OUT_OF_MEMORY}`);
  throw new Error(`The process that ran ${job.entry.path} failed.\n${await errors}`);
}
