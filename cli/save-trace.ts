import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { InputError, messageOf } from "../engine/scenario/errors.ts";
import { serialiseTrace, traceFileName } from "../engine/trace/file/save.ts";
import type { Trace } from "../engine/trace/trace.ts";

/** The name holds a hash of the contents, so it never replaces another trace. */
export function uniqueTraceName(trace: Trace): string {
  const hash = createHash("sha1").update(serialiseTrace(trace)).digest("hex").slice(0, 6);
  return traceFileName(trace).replace(/\.trace\.json$/, `-${hash}$&`);
}

export function saveTrace(trace: Trace, path = uniqueTraceName(trace)): string {
  try {
    writeFileSync(path, serialiseTrace(trace));
    return path;
  } catch (error) {
    throw new InputError(`The trace cannot be saved: ${messageOf(error)}`);
  }
}
