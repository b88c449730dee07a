import type { Redis } from "ioredis";
import type { Origin, Subject } from "../trace/trace.ts";
import { createClient } from "./client.ts";
import { threadContext } from "./context.ts";
import { messageOf } from "./errors.ts";
import type { Host, Role, Runnable } from "./host.ts";
import { asJson } from "./returned.ts";
import type { EndContext, Params, Scenario } from "./scenario.ts";
import { resolveSubject, type Settings } from "./subject.ts";
import { observedSections, runTask, type SectionStorage } from "./tasks.ts";

export function prepare<P extends Params>(
  scenario: Scenario<P>,
  origin: Origin,
  settings?: Settings,
): Runnable {
  const subject = resolveSubject(scenario, origin, settings);
  return {
    subject,
    run: (role, host) => runTask({ host }, () => runRole(scenario as Scenario, subject, role, host)),
  };
}

/**
 * Connection 0 is `redis`, and 1 to `nodes` are the extra nodes. What comes back is JSON: for `check`,
 * its complaint or nothing. A `check` that throws, as an assertion does, has complained.
 */
export async function runRole(
  scenario: Scenario,
  subject: Subject,
  role: Role,
  host: Host,
  clientFor: (node: number) => Redis = (node) => createClient(host, node),
  sections: SectionStorage = observedSections,
): Promise<unknown> {
  if (!scenario[role.kind]) return undefined;
  const shared = {
    redis: clientFor(0),
    nodes: Array.from({ length: subject.nodes }, (_, index) => clientFor(index + 1)),
    threads: subject.threads,
    // A tally kept here would reach neither another thread nor `check`.
    params: Object.freeze({ ...subject.params }),
  };
  switch (role.kind) {
    case "setup":
      return void (await scenario.setup?.(shared));
    case "thread":
      return asJson(
        await scenario.thread(threadContext(host, shared, sections)),
        "thread",
        host,
        !!scenario.check,
      );
    case "outcome":
      return asJson(await scenario.outcome?.({ ...shared, results: copy(role.results) }), "outcome", host);
    case "check":
      return complaintOf(scenario, { ...shared, results: copy(role.results) }, host);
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

function copy<T>(value: T): T {
  return JSON.parse(JSON.stringify(value));
}
