/** The modules that are not bundled with a user's file, each as one run sees it. */
import { createRequire, isBuiltin } from "node:module";
import { defineScenario } from "../../../engine/scenario/scenario.ts";
import * as kit from "../../../lessons/kit/index.ts";
import { loadClient } from "./client-library.ts";
import { virtualConsole, virtualProcess } from "./process.ts";
import { nodeCrypto } from "./randomness.ts";
import type { Sandbox } from "./sandbox.ts";
import { AS_A_PROGRAM, membersOf, sealed } from "./seal.ts";
import { shared } from "./shared-objects.ts";
import { STAND_INS } from "./stand-ins.ts";
import { nodeTimers, timerPromises } from "./timers.ts";

type Make = (sandbox: Sandbox) => unknown;

const real: (name: string) => object = createRequire(import.meta.url);

const PURE_MODULES =
  /^(?:assert|buffer|constants|events|path|punycode|querystring|stream|string_decoder|url|util)\b/;

/** The caches and counters that a library fills as it is used. */
const FILLED_ON_USE = /^(?:_(?!_proto__)|connection_id$)/;

const PURE_MEMBERS: Readonly<Record<string, RegExp>> = {
  async_hooks: /^AsyncResource$/,
  http: /^(?:IncomingMessage|validateHeader\w+)$/,
  module: /^isBuiltin$/,
  net: /^isIP/,
  os: /^(?:arch|endianness|homedir|hostname|platform|release|tmpdir|type)$/,
  zlib: /Sync$/,
};

const REPLACED_MEMBERS: typeof STAND_INS = {
  ...STAND_INS,
  module: (sandbox) => ({ createRequire: () => (name: string) => provide(sandbox, name) }),
};

const OURS: Readonly<Record<string, object>> = {
  racelab: { defineScenario },
  "racelab/kit": { ...kit },
};

const makers = new Map<string, Make>([
  ["console", virtualConsole],
  ["crypto", nodeCrypto],
  ["process", virtualProcess],
  ["timers", nodeTimers],
  ["timers/promises", timerPromises],
]);

/** Comes before the path of a client library's file, to make the specifier by which a bundle asks for it. */
export const CLIENT_PREFIX = "racelab-client:";

/** An addon's file, or one of the packages that find and load it. */
export const NATIVE_ADDON =
  /\.node$|^(?:bindings|node-gyp-build(?:-optional-packages)?|(?:@mapbox\/)?node-pre-gyp)$/;

function originalOf(name: string): object {
  if (name.startsWith(CLIENT_PREFIX)) return Object(loadClient(name.slice(CLIENT_PREFIX.length)));
  return OURS[name] ?? real(name);
}

function makerOf(name: string): Make {
  const original = originalOf(name);
  if (name.startsWith(CLIENT_PREFIX)) return () => shared("Redis", original, FILLED_ON_USE);
  if (name in OURS || PURE_MODULES.test(name)) {
    return (sandbox) =>
      typeof original === "function" ? shared(name, original) : sealed(sandbox, name, original, /./);
  }
  return (sandbox) => ({
    ...sealed(sandbox, name, original, PURE_MEMBERS[name]),
    ...REPLACED_MEMBERS[name]?.(sandbox),
  });
}

export function isProvided(specifier: string): boolean {
  return Object.hasOwn(OURS, specifier) || isBuiltin(specifier) || specifier.startsWith(CLIENT_PREFIX);
}

/** The names that an `import` may ask of a provided module. */
export function exportsOf(specifier: string): string[] {
  const names = membersOf(originalOf(specifier)).map(([name]) => name);
  return names.filter((name) => /^(?!default$)[a-z_$][\w$]*$/i.test(name));
}

/** A package that can do without its addon tries it as it loads, and catches this error. */
function missingAddon(sandbox: Sandbox): never {
  const reason = `The code loads a native addon, which cannot run in a scenario. Replace it with a stand-in. ${AS_A_PROGRAM}`;
  if (sandbox.loaded) sandbox.refuse(reason);
  throw Object.assign(new Error(reason), { code: "MODULE_NOT_FOUND" });
}

export function provide(sandbox: Sandbox, specifier: string): unknown {
  if (NATIVE_ADDON.test(specifier)) missingAddon(sandbox);
  if (!isProvided(specifier)) {
    sandbox.refuse(`The code loads "${specifier}" in a way that cannot be bundled. Name it in an import.`);
  }
  const bare = specifier.replace(/^node:/, "");
  const name = isBuiltin(bare) ? bare : specifier;
  const make = makers.get(name) ?? makerOf(name);
  makers.set(name, make);
  return sandbox.own(make);
}
