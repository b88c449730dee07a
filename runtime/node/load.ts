import type { Runnable } from "../../engine/scenario/host.ts";
import { Changes, StateWatch, WATCH } from "../../engine/scenario/module-state/watch.ts";
import { runRole } from "../../engine/scenario/runnable.ts";
import type { Scenario } from "../../engine/scenario/scenario.ts";
import type { Settings } from "../../engine/scenario/subject.ts";
import type { Sections } from "../../engine/scenario/tasks.ts";
import { unlisted } from "./addresses.ts";
import { type Bundle, DELIVER } from "./bundle.ts";
import { type Evaluate, type Exports, inspect } from "./inspect.ts";
import { globals, inScope } from "./sandbox/globals.ts";
import { connectClient } from "./sandbox/ioredis.ts";
import { localStorageClass } from "./sandbox/local-storage.ts";
import { provide } from "./sandbox/modules.ts";
import { installProcessHooks } from "./sandbox/process-hooks.ts";
import { frames, Sandbox, type Surroundings } from "./sandbox/sandbox.ts";
import { BUNDLE_NAME } from "./source-lines.ts";

type Factory = (
  require: (name: string) => unknown,
  watch: StateWatch,
  deliver: (all: Exports) => void,
) => unknown;

function compile({ code, absent }: Bundle): Evaluate {
  // Strict mode leaves no implicit globals, and no `this`, through which to reach the process's global object.
  const factoryFor = inScope(
    `async function (require, ${WATCH}, ${DELIVER}) { "use strict"; ${code}\n}`,
    BUNDLE_NAME,
  );
  return async (sandbox, watch) => {
    const require = (name: string) => {
      if (!absent.has(name)) return provide(sandbox, name);
      throw Object.assign(new Error(`Cannot find module '${name}'`), { code: "MODULE_NOT_FOUND" });
    };
    let delivered: Exports = {};
    await (factoryFor(sandbox.own(globals)) as Factory)(require, watch, (all) => {
      delivered = all;
    });
    sandbox.loaded = true;
    return delivered;
  };
}

/** Compiles a bundle once. Each run of the result has its own modules, globals, clock and clients. */
export async function loadScenario(
  bundled: Bundle,
  settings: Settings,
  print?: Surroundings["print"],
): Promise<Runnable> {
  installProcessHooks();
  const evaluate = compile(bundled);
  const { subject, roles, addresses } = await inspect(evaluate, bundled.lines, settings);
  const surroundings: Surroundings = {
    locate: bundled.lines.locate,
    nodeAt: (address, sandbox) =>
      addresses.includes(address) ? addresses.indexOf(address) : sandbox.refuse(unlisted(address)),
    print,
  };
  const changes = new Changes();
  return {
    subject,
    async run(role, host) {
      if (!roles.includes(role.kind)) return undefined;
      const sandbox = new Sandbox(host, surroundings);
      return frames.run({ sandbox }, async () => {
        const watch = new StateWatch(changes, sandbox.own(globals));
        const scenario = (await evaluate(sandbox, watch)).default as Scenario;
        const clients = await Promise.all(
          Array.from({ length: subject.nodes + 1 }, (_, node) => connectClient(sandbox, node)),
        );
        const { host } = sandbox;
        const sections = new (sandbox.own(localStorageClass))<Sections>();
        return watch.during(
          role.kind,
          () => runRole(scenario, subject, role, host, (node) => clients[node] as never, sections),
          (reason) => host.refuse(surroundings.locate(reason, undefined, undefined)),
        );
      });
    },
  };
}
