import { createHash } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { InputError, messageOf } from "../engine/scenario/errors.ts";
import { serialiseTrace, traceFileName } from "../engine/trace/file/save.ts";
import type { Trace } from "../engine/trace/trace.ts";

/**
 * Saves a trace and returns its path. The default name holds a hash of the contents, so it never replaces
 * another trace.
 */
export async function saveTrace(trace: Trace, path?: string): Promise<string> {
  const text = serialiseTrace(trace);
  const hash = () => createHash("sha1").update(text).digest("hex").slice(0, 6);
  const target = path ?? traceFileName(trace).replace(/\.trace\.json$/, `-${hash()}$&`);
  await writeFile(target, text).catch((error) => {
    throw new InputError(`The trace cannot be saved: ${messageOf(error)}`);
  });
  return target;
}
