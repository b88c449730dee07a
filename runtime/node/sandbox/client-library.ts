/**
 * The user's own Redis client library. Evaluating one takes up to half a second, and a search makes thousands of
 * runs, so the well-known ones are loaded once for all runs. Their timers, clock and sockets are those of whichever
 * run is calling. Any other client is bundled with the scenario, and reaches the same sockets.
 */
import { existsSync, readFileSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { dirname, join } from "node:path";
import { compileFunction } from "node:vm";
import { date, monotonic } from "../../globals/clock.ts";
import { math } from "../../globals/randomness.ts";
import { clientScope } from "./client-scope.ts";
import { immediates } from "./immediates.ts";
import { virtualConsole } from "./process.ts";
import { nodeCrypto } from "./randomness.ts";
import { frames, type Sandbox } from "./sandbox.ts";
import { NAMES, sockets } from "./socket.ts";
import { abortSignal, nodeTimers, timerPromises } from "./timers.ts";

const WELL_KNOWN = /^(?:ioredis|iovalkey|redis|@redis\/[\w-]+|@valkey\/client)$/;

const ours = createRequire(import.meta.url);

/** The file that `specifier` means in `folder`, if it is part of a client library. Racelab's ioredis is the fallback. */
export function clientFile(specifier: string, folder: string): string | undefined {
  const name = /^(?:@[^/]+\/)?[^/]+/.exec(specifier)?.[0] ?? "";
  if (!/redis|valkey/.test(name)) return undefined;
  const theirs = createRequire(join(folder, "index.js"));
  const manifest = theirs.resolve
    .paths(name)
    ?.map((path) => join(path, name, "package.json"))
    .find(existsSync);
  try {
    if (!manifest) return name === "ioredis" ? ours.resolve(specifier) : undefined;
    // It may be installed under an alias.
    return WELL_KNOWN.test(theirs(manifest).name) ? theirs.resolve(specifier) : undefined;
  } catch {
    // The bundler will say that there is no such file.
    return undefined;
  }
}

/** A function that calls the calling run's version of `real`. While the library loads there is no run. */
function forwarded<T extends object>(real: T, virtual: (scope: Sandbox) => unknown): T {
  const current = () => {
    const sandbox = frames.getStore()?.sandbox;
    return (sandbox ? virtual(sandbox.own(clientScope)) : real) as () => unknown;
  };
  return new Proxy(real, {
    apply: (_, self, values) => Reflect.apply(current(), self, values),
    construct: (_, values) => Reflect.construct(current(), values),
    get: (_, key) => Reflect.get(current(), key),
  });
}

/** `real`, with the named methods forwarded to those of the calling run's `make`. */
function withForwarded(
  real: object,
  make: (scope: Sandbox) => unknown,
  names: string,
): Record<string, unknown> {
  const methods = names.split(" ").map((name) => {
    const value = forwarded(Reflect.get(real, name), (scope) => Object(scope.own(make))[name]);
    return [name, { value, enumerable: true }];
  });
  return Object.create(real, Object.fromEntries(methods));
}

const TIMERS = "setTimeout setInterval setImmediate clearTimeout clearInterval clearImmediate";
const timers = withForwarded(ours("timers"), nodeTimers, TIMERS);
const clock = withForwarded(performance, (scope) => scope.own(monotonic).performance, "now");
const copy = (name: string, changes: object) => ({ ...ours(name), ...changes });

const BUILT_INS: Readonly<Record<string, () => object>> = {
  // A function that is bound as the library loads must still run as part of whichever run calls it.
  async_hooks: () =>
    copy("async_hooks", {
      AsyncResource: class extends ours("async_hooks").AsyncResource {
        static bind = (callback: unknown) => callback;
      },
    }),
  crypto: () => copy("crypto", withForwarded(ours("crypto"), nodeCrypto, "randomBytes randomInt randomUUID")),
  dns: () => copy("dns", { lookup: (name: string, ...rest: never[]) => Object(rest.at(-1))(null, name, 4) }),
  "dns/promises": () => copy("dns/promises", NAMES),
  // ioredis reads its version from its package.json as it connects.
  fs: () => copy("fs", { promises: { readFile: async (path: string) => readFileSync(path, "utf8") } }),
  net: () => copy("net", withForwarded(ours("net"), sockets, "Socket connect createConnection")),
  perf_hooks: () => ({ performance: clock }),
  timers: () => timers,
  "timers/promises": () =>
    copy("timers/promises", withForwarded(ours("timers/promises"), timerPromises, "setTimeout setImmediate")),
  tls: () => copy("tls", withForwarded(ours("tls"), sockets, "connect")),
};

function builtIn(specifier: string): unknown {
  return BUILT_INS[specifier.replace(/^node:/, "")]?.() ?? ours(specifier);
}

const GLOBALS = {
  ...timers,
  AbortSignal: forwarded(AbortSignal, (scope) => scope.own(abortSignal)),
  Date: forwarded(Date, (scope) => scope.own(date)),
  Math: withForwarded(Math, math, "random"),
  console: withForwarded(console, virtualConsole, "debug error info log warn"),
  performance: clock,
  process: Object.defineProperty(withForwarded(process, immediates, "nextTick"), "getBuiltinModule", {
    value: builtIn,
  }),
};

const loaded = new Map<string, { exports: unknown }>();

/** Node's `require`, with the globals and built-in modules above. */
export function loadClient(file: string): unknown {
  if (file.endsWith(".json")) return ours(file);
  const known = loaded.get(file);
  if (known) return known.exports;
  const module = { exports: {} };
  loaded.set(file, module);
  const { resolve } = createRequire(file);
  const require = (name: string) => (isBuiltin(name) ? builtIn(name) : loadClient(resolve(name)));
  const source = `return function (exports, require, module, __filename, __dirname) {${readFileSync(file, "utf8")}\n}`;
  const evaluate = compileFunction(source, Object.keys(GLOBALS), { filename: file })(
    ...Object.values(GLOBALS),
  );
  frames.run(undefined, () =>
    evaluate.call(module.exports, module.exports, require, module, file, dirname(file)),
  );
  return module.exports;
}
