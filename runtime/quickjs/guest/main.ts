/** Runs inside QuickJS. It keeps the virtual threads, and speaks to the worker in JSON text. */
import { messageOf } from "../../../engine/scenario/errors.ts";
import type { Host, Process, Role } from "../../../engine/scenario/host.ts";
import { takePlace } from "../../../engine/scenario/place.ts";
import { openProcess } from "../../../engine/scenario/runnable.ts";
import { defineScenario, type Scenario } from "../../../engine/scenario/scenario.ts";
import { resolveSubject, type Settings } from "../../../engine/scenario/subject.ts";
import { runTask } from "../../../engine/scenario/tasks.ts";
import type { Identity, Input, ThreadView } from "../../../engine/thread/program.ts";
import { VirtualThread } from "../../../engine/thread/virtual-thread.ts";
import type { Origin, Subject } from "../../../engine/trace/trace.ts";
import * as kit from "../../../lessons/kit/index.ts";
import { FILE_NAME, type Module, splitLine, withLine } from "../module.ts";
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
function load(module: Module, task: Task, host: GuestThread): Process {
  const exports: { default?: unknown } = {};
  const own = new GuestScope(host).own(globals);
  const evaluated = runTask({ host }, () => module(own)(exports, (name) => PACKAGES[name]));
  if ("origin" in task)
    return () => evaluated.then(() => resolveSubject(exports.default, task.origin, task.settings));
  const opened = evaluated.then(() =>
    openProcess(withPlacedCheck(exports.default as Scenario, host), task.subject, host),
  );
  return async (role) => (await opened)(withoutLines(role));
}

/** `outcome` and `check` get the threads' errors as they were thrown, as they do in the CLI. */
function withoutLines(role: Role): Role {
  if (!("results" in role)) return role;
  const results = role.results.map((result) =>
    result.status === "threw" ? { ...result, value: splitLine(String(result.value)).message } : result,
  );
  return { ...role, results };
}

/** What `check` throws becomes its complaint, which would otherwise lose the line. */
function withPlacedCheck(scenario: Scenario, thread: GuestThread): Scenario {
  if (!scenario.check) return scenario;
  const value: Scenario["check"] = async (context) => {
    try {
      return await scenario.check?.(context);
    } catch (error) {
      throw thread.describe(error);
    }
  };
  return Object.create(scenario, { check: { value } });
}

const lineInStack = (error: unknown) =>
  error instanceof Error ? error.stack?.split(`${FILE_NAME}:`)[1]?.match(/^\d+/)?.[0] : undefined;

/** A thread whose errors and refusals say which line of the edited code caused them. */
class GuestThread extends VirtualThread {
  #seen: ThreadView | undefined;
  /** The line of the command whose reply the thread is reacting to. */
  #answered: number | undefined;

  override receive(input: Input, now: number): void {
    const connection =
      input.kind === "reply" ? this.#seen?.snapshot.connections[input.connection] : undefined;
    this.#answered = connection?.pending[0]?.place?.line;
    super.receive(input, now);
  }

  override view(): ThreadView {
    this.#seen = super.view();
    return this.#seen;
  }

  override refuse(reason: string): void {
    super.refuse(withLine(reason, lineInStack(new Error())));
  }

  /** An error from Redis has no line in its stack, and a thrown string has no stack. */
  override describe(error: unknown): string {
    const line = lineInStack(error) ?? (error instanceof Error ? this.#answered : takePlace()?.line);
    return withLine(messageOf(error), line);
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
    else if (order.kind === "spawn") {
      const role: Role = "role" in order.task ? order.task.role : { kind: "setup" };
      const spawned: GuestThread = new GuestThread(order.identity, role, () =>
        load(module, order.task, spawned),
      );
      threads.set(order.run, spawned);
    } else threads.delete(order.run);
    return undefined;
  };
}
