import type { Redis } from "ioredis";
import type { ThreadResult } from "../trace/event.ts";
import type { Origin, Subject } from "../trace/trace.ts";
import { createClient } from "./client.ts";
import { threadContext } from "./context.ts";
import { messageOf } from "./errors.ts";
import type { Host, Process, Role, Runnable } from "./host.ts";
import { runThreads } from "./one-process.ts";
import { asJson } from "./returned.ts";
import type { EndContext, Params, Scenario, SetupContext } from "./scenario.ts";
import { type Access, answerCall, directAccess, remoteAccess, sharedProxy } from "./shared.ts";
import { resolveSubject, type Settings } from "./subject.ts";
import { observedTasks, runTask, type Tasks } from "./tasks.ts";

export function prepare<P extends Params, S extends object>(
  scenario: Scenario<P, S>,
  origin: Origin,
  settings?: Settings,
): Runnable {
  const subject = resolveSubject(scenario, origin, settings);
  return { subject, open: (host) => openProcess(scenario as Scenario, subject, host) };
}

/** Runs a scenario's functions with the small client, as lessons and the playground do. */
export function openProcess(scenario: Scenario, subject: Subject, host: Host): Process {
  const process = new ScenarioProcess(scenario, subject, host, observedTasks(host), (node) =>
    createClient(host, node),
  );
  return (role) => runTask({ host }, () => process.run(role));
}

/** One instance of a scenario. The functions that run in it share its clients and its `shared` object. */
export class ScenarioProcess {
  /** How the function that is running reaches `shared`. */
  access: Access | undefined;
  private clients: readonly Redis[] | undefined;
  private object: object | undefined;

  /** `clientFor(0)` is `redis`, and 1 to `nodes` are the extra nodes. */
  constructor(
    private readonly scenario: Scenario,
    private readonly subject: Subject,
    private readonly host: Host,
    private readonly tasks: Tasks,
    private readonly clientFor: (node: number) => Redis,
  ) {}

  /** Gives JSON: for `check`, its complaint or nothing. A `check` that throws, as an assertion does, has complained. */
  async run(role: Role): Promise<unknown> {
    const { scenario, host } = this;
    switch (role.kind) {
      case "setup":
        return void (await scenario.setup?.(this.contextWithObject()));
      case "thread":
        return this.threadBody()(host);
      case "threads":
        return runThreads(host, this.tasks, this.subject.threads, this.threadBody());
      case "call":
        return answerCall(this.shared(), role, host);
      case "outcome":
        return asJson(await scenario.outcome?.(this.endContext(role.results)), "outcome", host);
      case "check":
        return scenario.check && complaintOf(scenario, this.endContext(role.results), host);
    }
  }

  private threadBody(): (host: Host) => Promise<unknown> {
    const { scenario } = this;
    this.access = scenario.shared && remoteAccess(this.host, () => this.shared());
    const context = this.context(this.access && sharedProxy(this.access));
    return async (host) => {
      const value = await scenario.thread(threadContext(host, context, this.tasks.sections));
      return asJson(value, "thread", host, !!scenario.check);
    };
  }

  private shared(): object {
    this.object ??= this.scenario.shared?.();
    if (this.object !== Object(this.object) || this.object instanceof Promise)
      this.host.refuse('"shared" must return an object, and cannot be async: await things in "setup".');
    return Object(this.object);
  }

  private context(shared: object | undefined): SetupContext {
    const { nodes, threads, params } = this.subject;
    this.clients ??= Array.from({ length: nodes + 1 }, (_, node) => this.clientFor(node));
    return {
      redis: this.clients[0] as Redis,
      nodes: this.clients.slice(1),
      threads,
      // A tally kept here would reach neither another thread nor `check`.
      params: Object.freeze({ ...params }),
      shared: shared as object,
    };
  }

  private contextWithObject(): SetupContext {
    const object = this.scenario.shared && this.shared();
    this.access = object && directAccess(this.host, object);
    return this.context(object);
  }

  private endContext(results: readonly ThreadResult[]): EndContext {
    const { host } = this;
    const copy: readonly ThreadResult[] = JSON.parse(JSON.stringify(results));
    return {
      ...this.contextWithObject(),
      get results() {
        // Like `id`, the results tell the threads apart, which a search that merges like threads must know.
        host.id();
        return copy;
      },
    };
  }
}

async function complaintOf(scenario: Scenario, context: EndContext, host: Host): Promise<string | undefined> {
  try {
    const said = await scenario.check?.(context);
    if (said === undefined || said === null) return undefined;
    if (typeof said === "string" && said !== "") return said;
    // Guessing what `false` means could pass a broken scenario.
    host.refuse(
      `"check" returned ${JSON.stringify(said)}. Return a message when broken, and nothing when fine.`,
    );
    return undefined;
  } catch (error) {
    return messageOf(error) || "check threw";
  }
}
