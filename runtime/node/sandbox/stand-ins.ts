/** The members of otherwise forbidden modules that ordinary applications need, in a form that is safe. */
import channels from "node:diagnostics_channel";
import { existsSync, readFileSync } from "node:fs";
import { virtualPerformance } from "./clock.ts";
import { immediates } from "./immediates.ts";
import { localStorageClass } from "./local-storage.ts";
import type { Sandbox } from "./sandbox.ts";
import { forbidden } from "./seal.ts";

/** Lua scripts and `.env` files are part of the program. Each is read once, so every run sees the same text. */
const PROGRAM_FILE = /\.lua$|(?:^|[\\/])\.env(?:\.[\w.-]+)?$/;

const programFiles = new Map<string, Buffer>();

let runs = 0;

function fileSystem(sandbox: Sandbox): object {
  // Loggers write to standard output by its number.
  const writeSync = (fd: number, text: string | Buffer) => {
    if (fd !== 1 && fd !== 2) forbidden(sandbox, "fs.write")();
    sandbox.print(String(text));
    return Buffer.byteLength(text);
  };
  return {
    writeSync,
    write(fd: number, text: string | Buffer, ...rest: unknown[]) {
      const callback = rest.at(-1) as (...values: unknown[]) => void;
      sandbox.own(immediates).setImmediate(callback, null, writeSync(fd, text));
    },
    existsSync: (path: string | URL) =>
      PROGRAM_FILE.test(String(path)) ? existsSync(path) : forbidden(sandbox, "fs.existsSync")(),
    readFileSync(path: string | URL, options?: BufferEncoding | { encoding?: BufferEncoding }) {
      if (!PROGRAM_FILE.test(String(path))) forbidden(sandbox, "fs.readFileSync")();
      const bytes = programFiles.get(String(path)) ?? readFileSync(path);
      programFiles.set(String(path), bytes);
      const encoding = typeof options === "string" ? options : options?.encoding;
      return encoding ? bytes.toString(encoding) : Buffer.from(bytes);
    },
  };
}

/** Real channels, under names that no other run has. */
function diagnosticsChannels(): object {
  const prefix = `${++runs}:`;
  const names = ["channel", "tracingChannel", "subscribe", "unsubscribe", "hasSubscribers"] as const;
  return Object.fromEntries(
    names.map((method) => [
      method,
      (name: unknown, ...rest: unknown[]) =>
        Reflect.apply(channels[method], channels, [typeof name === "string" ? prefix + name : name, ...rest]),
    ]),
  );
}

export const STAND_INS: Readonly<Record<string, (sandbox: Sandbox) => object>> = {
  async_hooks: (sandbox) => ({ AsyncLocalStorage: sandbox.own(localStorageClass) }),
  diagnostics_channel: diagnosticsChannels,
  fs: fileSystem,
  perf_hooks: (sandbox) => ({ performance: sandbox.own(virtualPerformance) }),
  tty: () => ({ isatty: () => false }),
};
