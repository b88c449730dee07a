/**
 * A run's own global object. Its code is compiled inside `with (globals)`, so a bare name, `globalThis.name`
 * and `global.name` all mean this object's property, and the process's globals are out of sight.
 */
import { compileFunction } from "node:vm";
import { PLACE_MARK } from "../../../engine/scenario/place.ts";
import type { Place } from "../../../engine/trace/event.ts";
import { date, intl, virtualPerformance } from "./clock.ts";
import { isPureGlobal } from "./global-names.ts";
import { immediates } from "./immediates.ts";
import { virtualConsole, virtualProcess } from "./process.ts";
import { math, webCrypto } from "./randomness.ts";
import type { Sandbox } from "./sandbox.ts";
import { forbidden, sealed } from "./seal.ts";
import { shared } from "./shared-objects.ts";
import { abortSignal, timers } from "./timers.ts";

type Make = (sandbox: Sandbox) => unknown;

const SANDBOX = Symbol("sandbox");

interface Globals {
  readonly [SANDBOX]: Sandbox;
}

/** Node's other classes and functions. Whatever else is on the real global object is somebody's state. */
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
  globalThis: globals,
  global: globals,
  Function: functionConstructor,
  Date: date,
  Intl: intl,
  Math: math,
  AbortSignal: abortSignal,
  console: virtualConsole,
  crypto: webCrypto,
  performance: virtualPerformance,
  process: virtualProcess,
  queueMicrotask: (sandbox) => sandbox.own(immediates).queueMicrotask,
  ...Object.fromEntries(
    ["Timeout", "Interval", "Immediate"]
      .flatMap((kind) => [`set${kind}`, `clear${kind}`])
      .map((name) => [name, (sandbox: Sandbox) => Reflect.get(sandbox.own(timers), name)]),
  ),
  ...Object.fromEntries(PROBED.map((name) => [name, probed(name)])),
  // As from Node 21 on. Without it, pg finds out where it runs by making a Response.
  navigator: () => ({ userAgent: `Node.js/${Number.parseInt(process.versions.node, 10)}` }),
  // Decorator libraries add to it.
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
  // Never collecting is the one behaviour of a garbage collector that repeats.
  WeakRef: () =>
    class {
      constructor(private readonly target: object) {}
      deref = () => this.target;
    },
  FinalizationRegistry: () =>
    class {
      register() {}
      unregister = () => false;
    },
};

function defineOwn(object: object, name: string, value: unknown): unknown {
  Object.defineProperty(object, name, { value, writable: true, configurable: true, enumerable: true });
  return value;
}

function lazily(name: string, make: Make): PropertyDescriptor & ThisType<Globals> {
  return {
    get() {
      return defineOwn(this, name, this[SANDBOX].own(make));
    },
    set(value) {
      defineOwn(this, name, value);
    },
  };
}

function describe(name: string): PropertyDescriptor {
  const isPure = isPureGlobal(name);
  const real: unknown =
    isPure && !/^(?:globalThis|console)$/.test(name) && shared(name, Reflect.get(globalThis, name));
  const make = VIRTUAL[name];
  if (make) return lazily(name, make);
  if (isPure) return { value: real, writable: true };
  if (IMPURE.test(name)) return lazily(name, (sandbox) => forbidden(sandbox, name));
  return { value: undefined, writable: true };
}

const placeMark: PropertyDescriptor & ThisType<Globals> = {
  set(place: Place) {
    this[SANDBOX].place = place;
  },
};

const BASE: object = Object.create(Object.prototype, {
  ...Object.fromEntries(
    [...Object.getOwnPropertyNames(globalThis), "navigator"].map((name) => [name, describe(name)]),
  ),
  [PLACE_MARK]: placeMark,
});

export function globals(sandbox: Sandbox): object {
  return Object.create(BASE, { [SANDBOX]: { value: sandbox } });
}
