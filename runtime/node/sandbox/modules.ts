/** The modules that are not bundled with a user's file, each as one run sees it. */
import { createRequire, isBuiltin } from "node:module";
import { defineScenario } from "../../../engine/scenario/scenario.ts";
import * as kit from "../../../lessons/kit/index.ts";
import { IOREDIS } from "./ioredis.ts";
import { virtualConsole, virtualProcess } from "./process.ts";
import { nodeCrypto } from "./randomness.ts";
import type { Sandbox } from "./sandbox.ts";
import { membersOf, sealed } from "./seal.ts";
import { shared } from "./shared-objects.ts";
import { STAND_INS } from "./stand-ins.ts";
import { nodeTimers, timerPromises } from "./timers.ts";

type Make = (sandbox: Sandbox) => unknown;

const real: (name: string) => object = createRequire(import.meta.url);

const PURE_MODULES =
  /^(?:assert|buffer|constants|events|path|punycode|querystring|stream|string_decoder|url|util)\b/;

const PURE_MEMBERS: Readonly<Record<string, RegExp>> = {
  async_hooks: /^AsyncResource$/,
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
  ioredis: IOREDIS,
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

function originalOf(name: string): object {
  return OURS[name] ?? real(name);
}

function makerOf(name: string): Make {
  const original = originalOf(name);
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
  return Object.hasOwn(OURS, specifier) || isBuiltin(specifier);
}

/** The names that an `import` may ask of a provided module. */
export function exportsOf(specifier: string): string[] {
  const names = membersOf(originalOf(specifier)).map(([name]) => name);
  return names.filter((name) => /^(?!default$)[a-z_$][\w$]*$/i.test(name));
}

export function provide(sandbox: Sandbox, specifier: string): unknown {
  if (!isProvided(specifier)) {
    sandbox.refuse(`The code loads "${specifier}" in a way that cannot be bundled. Name it in an import.`);
  }
  const bare = specifier.replace(/^node:/, "");
  const name = isBuiltin(bare) ? bare : specifier;
  const make = makers.get(name) ?? makerOf(name);
  makers.set(name, make);
  return sandbox.own(make);
}
