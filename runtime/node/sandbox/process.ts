import { Console } from "node:console";
import { EventEmitter } from "node:events";
import { format, types } from "node:util";
import { monotonic } from "../../globals/clock.ts";
import { NO_VERDICT, silentConsole } from "../../globals/global-object.ts";
import { hrtime } from "./clock.ts";
import { immediates } from "./immediates.ts";
import type { Sandbox } from "./sandbox.ts";
import { forbidden } from "./seal.ts";

const FIRST_PID = 1000;
const ENVIRONMENT = { ...process.env };
const METHODS = Object.keys(process).filter(
  (name) => typeof Object.getOwnPropertyDescriptor(process, name)?.value === "function",
);

function output(sandbox: Sandbox, fd: number) {
  const write = (text: unknown, ...rest: unknown[]) => {
    sandbox.print(String(text));
    const callback = rest.at(-1);
    if (typeof callback === "function") sandbox.own(immediates).nextTick(() => callback());
    return true;
  };
  return Object.assign(new EventEmitter(), { fd, isTTY: false, write });
}

export function virtualProcess(sandbox: Sandbox): object {
  const { platform, arch, version, execPath, cwd } = process;
  const own = new EventEmitter();
  for (const name of METHODS) Reflect.set(own, name, forbidden(sandbox, `process.${name}`));
  Object.assign(own, {
    platform,
    arch,
    version,
    execPath,
    cwd: () => cwd(),
    versions: { ...process.versions },
    release: { ...process.release },
    argv: [execPath],
    execArgv: [],
    env: { ...ENVIRONMENT },
    stdout: output(sandbox, 1),
    stderr: output(sandbox, 2),
    emitWarning: (warning: unknown) => sandbox.print(`${format(warning)}\n`),
    nextTick: sandbox.own(immediates).nextTick,
    // lodash asks for this as it loads.
    binding: (name: string) => (name === "util" ? { ...types } : forbidden(sandbox, "process.binding")()),
    hrtime: hrtime(sandbox),
    uptime: () => sandbox.own(monotonic).performance.now() / 1000,
  });
  return Object.defineProperties(own, {
    [Symbol.toStringTag]: { value: "process" },
    // Lock owners are often named by their pid, so it must differ between threads.
    pid: { get: () => FIRST_PID + sandbox.host.id() },
    exitCode: {
      set(code: unknown) {
        if (code) sandbox.refuse(`The code set process.exitCode, ${NO_VERDICT}`);
      },
    },
    stdin: { get: forbidden(sandbox, "process.stdin") },
  });
}

export function virtualConsole(sandbox: Sandbox): object {
  const silent = silentConsole(sandbox);
  if (!sandbox.surroundings.print) return silent;
  const printing = new Console({ stdout: output(sandbox, 1) as never, ignoreErrors: false });
  return Object.assign(printing, { assert: silent.assert });
}
