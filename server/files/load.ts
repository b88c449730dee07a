import { setImmediate } from "node:timers/promises";
import { InputError, messageOf, RefusedError } from "../../engine/scenario/errors.ts";
import type { Host, Runnable } from "../../engine/scenario/host.ts";
import { runRole, type Settings, settle } from "../../engine/scenario/runnable.ts";
import type { Scenario } from "../../engine/scenario/scenario.ts";
import { type Bundle, DELIVER } from "./bundle.ts";
import { globals, inScope } from "./sandbox/globals.ts";
import { connectClient } from "./sandbox/ioredis.ts";
import { provide } from "./sandbox/modules.ts";
import { installProcessHooks } from "./sandbox/process-hooks.ts";
import { frames, Sandbox, type Surroundings } from "./sandbox/sandbox.ts";
import { BUNDLE_NAME } from "./source-lines.ts";

/** Evaluates every module afresh, against the sandbox's globals, and gives the default export. */
type Evaluate = (sandbox: Sandbox) => Promise<unknown>;

type Factory = (
  require: (name: string) => unknown,
  deliver: (all: Record<string, unknown>) => void,
) => unknown;

function compile({ code, absent }: Bundle): Evaluate {
  // Strict mode leaves no implicit globals, and no `this`, through which to reach the process's global object.
  const factoryFor = inScope(`async function (require, ${DELIVER}) { "use strict"; ${code}\n}`, BUNDLE_NAME);
  return async (sandbox) => {
    const require = (name: string) => {
      if (!absent.has(name)) return provide(sandbox, name);
      throw Object.assign(new Error(`Cannot find module '${name}'`), { code: "MODULE_NOT_FOUND" });
    };
    let scenario: unknown;
    await (factoryFor(sandbox.own(globals)) as Factory)(require, (all) => {
      scenario = all.default;
    });
    return scenario;
  };
}

/** For the one evaluation that only reads the scenario's fields: no time passes, and there is no Redis. */
function idleHost(stop: (error: unknown) => void): Host {
  let draws = 0;
  const absent = (): never => {
    throw new Error("Redis is out of reach while modules load.");
  };
  return {
    id: () => 0,
    token: () => crypto.randomUUID(),
    random: () => (++draws * Math.SQRT2) % 1,
    now: () => Date.now(),
    setTimer: () => ({ cancel() {}, keepAlive() {} }),
    note() {},
    connect: absent,
    retry: absent,
    fail: stop,
    refuse: (reason) => stop(new RefusedError(reason)),
  };
}

async function subjectOf(evaluate: Evaluate, { lines }: Bundle, settings: Settings) {
  const problems: unknown[] = [];
  const sandbox = new Sandbox(
    idleHost((error) => problems.push(error)),
    { locate: lines.locate },
  );
  const read = async () => {
    const scenario = await evaluate(sandbox);
    if (scenario === undefined) {
      const problem =
        "The file has no default export. Write `export default { async thread({ redis }) { … } }`.";
      throw new InputError(problem);
    }
    return settle(scenario, { kind: "file", name: lines.name, sources: lines.sources }, settings);
  };
  const reading = frames.run({ sandbox }, read).catch((error) => void problems.push(error));
  const [subject] = await Promise.all([Promise.race([reading, setImmediate()]), setImmediate()]);
  if (subject && problems.length === 0) return subject;

  const [problem = new Error("A top-level await never finishes. Wait inside the scenario's functions.")] =
    problems;
  if (problem instanceof RefusedError) throw problem;
  const place = problem instanceof InputError ? { line: lines.lineOfDefaultExport } : sandbox.place;
  throw new InputError(lines.locate(messageOf(problem), Object(problem).stack, place));
}

/** Compiles a bundle once. Each run of the result has its own modules, globals, clock and clients. */
export async function loadScenario(
  bundled: Bundle,
  settings: Settings,
  print?: Surroundings["print"],
): Promise<Runnable> {
  installProcessHooks();
  const evaluate = compile(bundled);
  const subject = await subjectOf(evaluate, bundled, settings);
  const surroundings = { locate: bundled.lines.locate, print };
  return {
    subject,
    run(role, host) {
      const sandbox = new Sandbox(host, surroundings);
      return frames.run({ sandbox }, async () => {
        const scenario = (await evaluate(sandbox)) as Scenario;
        if (!scenario[role.kind]) return undefined;
        const clients = await Promise.all(
          Array.from({ length: subject.nodes + 1 }, (_, node) => connectClient(sandbox, node)),
        );
        return runRole(scenario, subject, role, sandbox.host, (node) => clients[node] as never);
      });
    },
  };
}
