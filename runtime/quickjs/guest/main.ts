/** Runs inside QuickJS. It keeps the virtual threads, and speaks to the worker in JSON text. */
import { inBackground } from "../../../engine/scenario/client.ts";
import { messageOf } from "../../../engine/scenario/errors.ts";
import type { Host, Role } from "../../../engine/scenario/host.ts";
import { Changes, StateWatch } from "../../../engine/scenario/module-state/watch.ts";
import { runRole } from "../../../engine/scenario/runnable.ts";
import { defineScenario, type Scenario } from "../../../engine/scenario/scenario.ts";
import { resolveSubject, type Settings } from "../../../engine/scenario/subject.ts";
import type { Identity, Input } from "../../../engine/thread/program.ts";
import { VirtualThread } from "../../../engine/thread/virtual-thread.ts";
import type { Origin, Subject } from "../../../engine/trace/trace.ts";
import * as kit from "../../../lessons/kit/index.ts";
import { FILE_NAME, type Module } from "../module.ts";
import { installGlobals } from "./globals.ts";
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

const changes = new Changes();

/** Evaluates the module afresh, so each run has its own module state, and its own additions to `globalThis`. */
async function perform(module: Module, task: Task, host: Host): Promise<unknown> {
  const exports: { default?: unknown } = {};
  const floating = (value: unknown) =>
    value instanceof Promise && inBackground(host, () => value.catch(rethrowWithLine));
  const globals = Object.create(globalThis);
  const watch = new StateWatch(changes, globals);
  try {
    await module(exports, (name) => PACKAGES[name], globals, floating, watch);
    if ("origin" in task) return resolveSubject(exports.default, task.origin, task.settings);
    return await watch.during(
      task.role.kind,
      () => runRole(exports.default as Scenario, task.subject, task.role, host),
      (reason) => host.refuse(reason),
    );
  } catch (error) {
    return rethrowWithLine(error);
  }
}

function rethrowWithLine(error: unknown): never {
  const line = error instanceof Error && error.stack?.split(`${FILE_NAME}:`)[1]?.match(/^\d+/);
  throw new Error(line ? `${messageOf(error)} (line ${line})` : messageOf(error));
}

export function open(module: Module): (order: string) => string | undefined {
  const threads = new Map<number, VirtualThread>();
  let running: VirtualThread | undefined;
  installGlobals(() => running as Host);
  harden(globalThis, PACKAGES, module, StateWatch);

  return (text) => {
    const order: Order = JSON.parse(text);
    running = threads.get(order.run);
    if (order.kind === "view") return JSON.stringify(running?.view());
    if (order.kind === "receive") running?.receive(order.input, order.now);
    else if (order.kind === "spawn")
      threads.set(order.run, new VirtualThread(order.identity, (host) => perform(module, order.task, host)));
    else threads.delete(order.run);
    return undefined;
  };
}
