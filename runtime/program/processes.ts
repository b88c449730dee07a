import { type ChildProcess, spawn } from "node:child_process";
import type { Readable } from "node:stream";
import { InputError } from "../../engine/scenario/errors.ts";
import type { ThreadResult } from "../../engine/trace/event.ts";
import { GATE_HOST } from "../../live/gate/gate.ts";

export interface Exit {
  /** The exit code, or the signal that ended it. */
  readonly code: number | string;
  readonly lastOutput: string;
  readonly lastError: string;
  /** A process that it had started was still running, and has been killed. */
  readonly leftChildren: boolean;
}

export interface Started {
  /** Rejects with an InputError if the program cannot be started. */
  readonly exit: Promise<Exit>;
  kill(): void;
}

/** Remembers the latest list of process groups, and kills them when its input closes, however we end. */
const REAPER = 'while read -r line; do groups=$line; done; [ -z "$groups" ] || kill -s KILL -- $groups';
const KEPT_CHARACTERS = 4000;
/** How long to go on reading from a process that has ended, if one that escaped its group holds its output open. */
const DRAIN_MS = 500;

/** Where a program finds its Redis. Spring Boot 3 and later read the SPRING_DATA names, and Boot 2 the others. */
function environment(port: number): NodeJS.ProcessEnv {
  const address = { URL: `redis://${GATE_HOST}:${port}`, HOST: GATE_HOST, PORT: String(port) };
  const entries = ["REDIS", "SPRING_DATA_REDIS", "SPRING_REDIS"].flatMap((prefix) =>
    Object.entries(address).map(([name, value]) => [`${prefix}_${name}`, value]),
  );
  return { ...process.env, ...Object.fromEntries(entries) };
}

function lastLineOf(stream: Readable | null): () => string {
  let tail = "";
  stream?.setEncoding("utf8").on("data", (text: string) => {
    tail = (tail + text).slice(-KEPT_CHARACTERS);
  });
  // A stack trace ends with frames, or with Node's version, and those do not say what went wrong.
  return () =>
    tail
      .split(/\r?\n/)
      .findLast((line) => line.trim() && !/^\s+(at|\.\.\.) |^Node\.js v\d|^\s+\w+: .*,$|^\s*}$/.test(line))
      ?.trim() ?? "";
}

/** Any exit code but 0 counts as an error that escaped the thread. */
export function resultOf({ code, lastOutput, lastError }: Exit): ThreadResult {
  if (code === 0) return { status: "returned", value: { code, output: lastOutput } };
  const ending = typeof code === "number" ? `exit code ${code}` : `killed by ${code}`;
  return { status: "threw", value: [ending, lastError || lastOutput].filter(Boolean).join(": ") };
}

/** Whether the group still had a process. */
function killGroup({ pid }: ChildProcess): boolean {
  try {
    return pid !== undefined && process.kill(-pid, "SIGKILL");
  } catch {
    return false;
  }
}

/** Starts each program in a process group of its own, so that its children end with it, and all of them with us. */
export class Processes {
  private readonly running = new Map<ChildProcess, Promise<unknown>>();
  private reaper: ChildProcess | undefined;

  /** A string is a line for the shell. */
  start(command: readonly string[] | string, port: number, cwd?: string): Started {
    this.reaper ??= spawn("/bin/sh", ["-c", REAPER], { stdio: ["pipe", "ignore", "ignore"], detached: true });
    const [program = "", ...words] = typeof command === "string" ? ["/bin/sh", "-c", command] : command;
    const child = spawn(program, words, {
      ...{ cwd, env: environment(port), detached: true },
      stdio: ["ignore", "pipe", "pipe"],
    });
    const [lastOutput, lastError] = [lastLineOf(child.stdout), lastLineOf(child.stderr)];
    const exit = new Promise<Exit>((resolve, reject) => {
      let leftChildren = false;
      child.once("error", (error: NodeJS.ErrnoException) => {
        const why = { ENOENT: "there is no such program", EACCES: "it is not executable" }[error.code ?? ""];
        reject(new InputError(`"${program}" cannot be started: ${why ?? error.message}.`));
      });
      child.once("exit", () => {
        leftChildren = killGroup(child);
        setTimeout(() => child.stdio.map((stream) => stream?.destroy()), DRAIN_MS).unref();
      });
      child.once("close", (code, signal) =>
        resolve({
          code: code ?? signal ?? "",
          lastOutput: lastOutput(),
          lastError: lastError(),
          leftChildren,
        }),
      );
    });
    const forget = () => {
      this.running.delete(child);
      this.tellReaper();
    };
    this.running.set(child, exit.then(forget, forget));
    this.tellReaper();
    return { exit, kill: () => void (this.running.has(child) && killGroup(child)) };
  }

  async close(): Promise<void> {
    for (const child of this.running.keys()) killGroup(child);
    await Promise.all(this.running.values());
    this.reaper?.stdin?.end();
    this.reaper = undefined;
  }

  private tellReaper(): void {
    const groups = [...this.running.keys()].flatMap(({ pid }) => (pid ? `-${pid}` : []));
    this.reaper?.stdin?.write(`${groups.join(" ")}\n`);
  }
}
