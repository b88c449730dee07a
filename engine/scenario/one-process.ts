/**
 * With `oneProcess`, the threads are concurrent calls in one process. The scheduler sees that process as one
 * virtual thread. Each call waits for a START request to be answered, so they start in any order, and whatever a
 * call does is attributed to it, so that it keeps a lane of its own in the trace.
 */
import type { ThreadResult } from "../trace/event.ts";
import { messageOf } from "./errors.ts";
import { type Host, LOCAL_NODE } from "./host.ts";
import type { Tasks } from "./tasks.ts";

/** Another thread may change memory between two attempts, so none is skipped: each is made, ever later. */
function retryWithBackOff(host: Host, tasks: Tasks, thread: number): Host["retry"] {
  return async (attempt, timeout = Infinity) => {
    for (let waited = 0; !(await attempt()); ) {
      if (waited >= timeout) return false;
      const ms = Math.min(waited + 1, timeout - waited);
      await new Promise<void>((resolve) => tasks.asThread(thread, () => host.setTimer(ms, resolve)));
      waited += ms;
    }
    return true;
  };
}

function hostOf(thread: number, host: Host, tasks: Tasks): Host {
  const own: Partial<Host> = { id: () => thread, retry: retryWithBackOff(host, tasks, thread) };
  return new Proxy(host, {
    get(_, name) {
      const method = Reflect.get(own, name) ?? Reflect.get(host, name);
      return method && ((...values: unknown[]) => tasks.asThread(thread, () => method.apply(host, values)));
    },
  });
}

/**
 * Runs every thread. Each notes its own end, except the last to finish, whose result is the process's: like a
 * thread that is a process of its own, it lasts until the background work is over.
 */
export function runThreads(
  host: Host,
  tasks: Tasks,
  count: number,
  body: (host: Host) => Promise<unknown>,
): Promise<unknown> {
  let running = count;
  return new Promise((resolve) => {
    for (let thread = 0; thread < count; thread++) {
      const own = hostOf(thread, host, tasks);
      const started = tasks.asThread(thread, () => host.connect(LOCAL_NODE).send(["START"]));
      const ended = started.then(() => tasks.asThread(thread, () => body(own)));
      const end = (result: ThreadResult) =>
        --running > 0 ? own.note({ kind: "end", ...result }) : resolve(ended);
      ended.then(
        (value) => end({ status: "returned", ...(value !== undefined && { value }) }),
        (error) => end(host.resultOf?.(error) ?? { status: "threw", value: messageOf(error) }),
      );
    }
  });
}
