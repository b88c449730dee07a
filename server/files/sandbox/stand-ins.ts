/** The members of otherwise forbidden modules that ordinary applications need, in a form that is safe. */
import channels from "node:diagnostics_channel";
import { readFileSync } from "node:fs";
import { virtualPerformance } from "./clock.ts";
import { immediates } from "./immediates.ts";
import { localStorageClass } from "./local-storage.ts";
import type { Sandbox } from "./sandbox.ts";
import { forbidden } from "./seal.ts";

const scripts = new Map<string, Buffer>();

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
    // A Lua file is source code. It is read once, so every run sees the same text.
    readFileSync(path: string | URL, options?: BufferEncoding | { encoding?: BufferEncoding }) {
      if (!String(path).endsWith(".lua")) forbidden(sandbox, "fs.readFileSync")();
      const bytes = scripts.get(String(path)) ?? readFileSync(path);
      scripts.set(String(path), bytes);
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
  async_hooks: (sandbox) => ({ AsyncLocalStorage: localStorageClass(sandbox) }),
  diagnostics_channel: diagnosticsChannels,
  fs: fileSystem,
  perf_hooks: (sandbox) => ({ performance: sandbox.own(virtualPerformance) }),
  tty: () => ({ isatty: () => false }),
};
