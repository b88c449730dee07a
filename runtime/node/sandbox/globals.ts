/**
 * A file's global object. Its code is compiled inside `with (globals)`, so a bare name, `globalThis.name`
 * and `global.name` all mean this object's property, and the process's globals are out of sight.
 */
import { compileFunction } from "node:vm";
import { PLACE_MARK } from "../../../engine/scenario/place.ts";
import type { Place } from "../../../engine/trace/event.ts";
import { lazyGlobal, SCOPE, VIRTUAL_GLOBALS } from "../../globals/global-object.ts";
import { intl, virtualPerformance } from "./clock.ts";
import { isPureGlobal } from "./global-names.ts";
import { virtualConsole, virtualProcess } from "./process.ts";
import { globalCrypto } from "./randomness.ts";
import type { Sandbox } from "./sandbox.ts";
import { forbidden, sealed } from "./seal.ts";
import { shared } from "./shared-objects.ts";
import { abortSignal, nodeTimers } from "./timers.ts";

type Make = (sandbox: Sandbox) => unknown;

/** Node's other classes and functions, which are refused. Any remaining global belongs to Racelab's own process, and is hidden. */
const IMPURE = /^(?:[A-Z]\w+|fetch)$/;

/** HTTP clients try these out as they load, and do without them if that throws. None does I/O by itself. */
const PROBED = ["ReadableStream", "Request", "Response"];

function probed(name: string): Make {
  return (sandbox) =>
    function unavailable() {
      if (sandbox.loaded) forbidden(sandbox, name)();
      throw new TypeError(`${name} is not available in a scenario.`);
    };
}

const compiled = new Map<string, (globals: object) => unknown>();

/** Compiles an expression once, to be evaluated against any run's globals. */
export function inScope(expression: string, filename?: string): (globals: object) => unknown {
  const evaluate = compileFunction(`with (arguments[0]) return (${expression}\n);`, [], { filename });
  return (globals) => evaluate(globals);
}

/** `Function("return this")()` is how many packages find the global object. */
function functionConstructor(sandbox: Sandbox): unknown {
  function construct(...parts: string[]) {
    const key = JSON.stringify(parts);
    const evaluate = compiled.get(key) ?? inScope(String(Function(...parts)));
    compiled.set(key, evaluate);
    const scope = sandbox.own(globals);
    return new Proxy(evaluate(scope) as () => unknown, {
      apply: (made, self, values) => Reflect.apply(made, self ?? scope, values),
    });
  }
  return Object.assign(construct, { prototype: Function.prototype });
}

const VIRTUAL: Readonly<Record<string, Make>> = {
  ...VIRTUAL_GLOBALS,
  globalThis: globals,
  global: globals,
  Function: functionConstructor,
  Intl: intl,
  AbortSignal: abortSignal,
  console: virtualConsole,
  crypto: globalCrypto,
  performance: virtualPerformance,
  process: virtualProcess,
  setTimeout: (sandbox) => sandbox.own(nodeTimers).setTimeout,
  setImmediate: (sandbox) => sandbox.own(nodeTimers).setImmediate,
  clearImmediate: (sandbox) => sandbox.own(nodeTimers).clearImmediate,
  ...Object.fromEntries(PROBED.map((name) => [name, probed(name)])),
  // Node has this from version 21 on. Without it, pg makes a Response to find out where it runs.
  navigator: () => ({ userAgent: `Node.js/${Number.parseInt(process.versions.node, 10)}` }),
  // Decorator libraries add to Reflect, so each run has its own.
  Reflect: () => Object.create(Reflect),
  eval: (sandbox) => forbidden(sandbox, "eval"),
  WebAssembly: (sandbox) => sealed(sandbox, "WebAssembly", WebAssembly),
  Temporal: (sandbox) => {
    const real = Reflect.get(globalThis, "Temporal");
    const Now = new Proxy({}, { get: (_, name) => forbidden(sandbox, `Temporal.Now.${String(name)}`) });
    return Object.assign(Object.create(real), { Now });
  },
  Atomics: (sandbox) =>
    Object.assign(Object.create(Atomics), {
      wait: forbidden(sandbox, "Atomics.wait"),
      waitAsync: forbidden(sandbox, "Atomics.waitAsync"),
    }),
};

function describe(name: string): PropertyDescriptor {
  const isPure = isPureGlobal(name);
  const real: unknown =
    isPure && !/^(?:globalThis|console)$/.test(name) && shared(name, Reflect.get(globalThis, name));
  const make = VIRTUAL[name];
  if (make) return lazyGlobal(name, make);
  if (isPure) return { value: real, writable: true };
  if (IMPURE.test(name)) return lazyGlobal(name, (sandbox: Sandbox) => forbidden(sandbox, name));
  return { value: undefined, writable: true };
}

const placeMark: PropertyDescriptor & ThisType<{ readonly [SCOPE]: Sandbox }> = {
  set(place: Place) {
    this[SCOPE].place = place;
  },
};

const BASE: object = Object.create(Object.prototype, {
  ...Object.fromEntries(
    [...Object.getOwnPropertyNames(globalThis), "navigator"].map((name) => [name, describe(name)]),
  ),
  [PLACE_MARK]: placeMark,
});

export function globals(sandbox: Sandbox): object {
  return Object.create(BASE, { [SCOPE]: { value: sandbox } });
}
