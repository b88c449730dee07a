/** `fs` for a run. It may read files that are part of the program. Each is read once, so every run sees the same. */
import fs from "node:fs";
import { immediates } from "./immediates.ts";
import type { Sandbox } from "./sandbox.ts";
import { forbidden, sealed } from "./seal.ts";

type Callback = (...values: unknown[]) => void;

/** Lua scripts, `.env` files, manifests and whatever is inside an installed package. */
const PROGRAM_FILE = /\.lua$|(?:^|[\\/])(?:\.env(?:\.[\w.-]+)?$|package\.json$|node_modules[\\/])/;

const READS = ["readFile", "readdir", "stat", "lstat", "realpath", "access"] as const;

const results = new Map<string, unknown>();

function readOnce(method: `${(typeof READS)[number] | "exists"}Sync`, values: readonly unknown[]): unknown {
  const key = JSON.stringify([method, values]);
  if (!results.has(key)) results.set(key, Reflect.apply(fs[method], fs, values));
  const result = results.get(key);
  if (Buffer.isBuffer(result)) return Buffer.from(result);
  return Array.isArray(result) ? [...result] : result;
}

function reader(sandbox: Sandbox, method: Parameters<typeof readOnce>[0], name: string) {
  return (...values: unknown[]) =>
    PROGRAM_FILE.test(String(values[0])) ? readOnce(method, values) : forbidden(sandbox, name)();
}

export function filePromises(sandbox: Sandbox): object {
  const reads = READS.map((name) => {
    const read = reader(sandbox, `${name}Sync`, `fs.promises.${name}`);
    return [name, async (...values: unknown[]) => read(...values)];
  });
  return { ...sealed(sandbox, "fs.promises", fs.promises), ...Object.fromEntries(reads) };
}

export function files(sandbox: Sandbox): object {
  const withCallback =
    (work: (...values: never[]) => unknown) =>
    (...values: unknown[]) => {
      const callback = values.pop() as Callback;
      const { setImmediate } = sandbox.own(immediates);
      try {
        setImmediate(callback, null, Reflect.apply(work, undefined, values));
      } catch (error) {
        setImmediate(callback, error);
      }
    };
  // Loggers write to standard output by its number.
  const writeSync = (fd: number, text: string | Buffer) => {
    if (fd !== 1 && fd !== 2) forbidden(sandbox, "fs.write")();
    sandbox.print(String(text));
    return Buffer.byteLength(text);
  };
  const reads = READS.flatMap((name) => [
    [name, withCallback(reader(sandbox, `${name}Sync`, `fs.${name}`))],
    [`${name}Sync`, reader(sandbox, `${name}Sync`, `fs.${name}Sync`)],
  ]);
  return {
    ...Object.fromEntries(reads),
    existsSync: reader(sandbox, "existsSync", "fs.existsSync"),
    promises: sandbox.own(filePromises),
    write: withCallback(writeSync),
    writeSync,
  };
}
