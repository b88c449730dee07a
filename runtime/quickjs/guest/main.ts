/** Runs inside QuickJS. It keeps the virtual threads, and speaks to the worker in JSON text. */
import { messageOf } from "../../../engine/scenario/errors.ts";
import type { Host, Process, Role } from "../../../engine/scenario/host.ts";
import { openProcess } from "../../../engine/scenario/runnable.ts";
import { defineScenario, type Scenario } from "../../../engine/scenario/scenario.ts";
import { resolveSubject, type Settings } from "../../../engine/scenario/subject.ts";
import { runTask } from "../../../engine/scenario/tasks.ts";
import type { Identity, Input } from "../../../engine/thread/program.ts";
import { VirtualThread } from "../../../engine/thread/virtual-thread.ts";
import type { Origin, Subject } from "../../../engine/trace/trace.ts";
import * as kit from "../../../lessons/kit/index.ts";
import { FILE_NAME, type Module } from "../module.ts";
import { GLOBALS_PROTOTYPE, GuestScope, globals, refuseMissingGlobals } from "./globals.ts";
import { harden } from "./harden.ts";

/** Either one of the scenario's functions, or reading its fields. */
export type Task =
  | { readonly role: Role; readonly subject: Subject }
  | { readonly origin: Origin; readonly settings: Settings };

export type Order =
  | { readonly kind: "spawn"; readonly run: number; readonly task: Task; readonly identity: Identity }
  | { readonly kind: "receive"; readonly run: number; readonly input: Input; readonly now: number }
  | { readonly kind: "view" | "drop"; readonly run: number };

const PACKAGES: Readonly<Record<string, unknown>> = {
  racelab: { defineScenario },
  "racelab/kit": { ...kit },
};

/** Evaluates the module afresh, so each run has its own module state, and its own additions to `globalThis`. */
function load(module: Module, task: Task, host: Host): Process {
  const exports: { default?: unknown } = {};
  const own = new GuestScope(host).own(globals);
  const evaluated = runTask({ host }, () => module(own)(exports, (name) => PACKAGES[name]));
  if ("origin" in task)
    return () => evaluated.then(() => resolveSubject(exports.default, task.origin, task.settings));
  const opened = evaluated.then(() => openProcess(exports.default as Scenario, task.subject, host));
  return async (role) => (await opened)(role);
}

/** A thread whose error says which line of the edited code threw it. */
class GuestThread extends VirtualThread {
  protected override describe(error: unknown): string {
    const line = error instanceof Error && error.stack?.split(`${FILE_NAME}:`)[1]?.match(/^\d+/);
    return line ? `${messageOf(error)} (line ${line})` : messageOf(error);
  }
}

export function open(module: Module): (order: string) => string | undefined {
  const threads = new Map<number, VirtualThread>();
  let thread: VirtualThread | undefined;
  refuseMissingGlobals(() => thread as Host);
  harden(GLOBALS_PROTOTYPE, PACKAGES, module);

  return (text) => {
    const order: Order = JSON.parse(text);
    thread = threads.get(order.run);
    if (order.kind === "view") return JSON.stringify(thread?.view());
    if (order.kind === "receive") thread?.receive(order.input, order.now);
    else if (order.kind === "spawn")
      threads.set(
        order.run,
        new GuestThread(order.identity, "role" in order.task ? order.task.role : { kind: "setup" }, (host) =>
          load(module, order.task, host),
        ),
      );
    else threads.delete(order.run);
    return undefined;
  };
}
