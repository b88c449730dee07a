import * as z from "zod/mini";
import { type Trace, traceSchema } from "../trace.ts";
import { checkConsistency } from "./consistency.ts";
import { TraceFileError } from "./error.ts";
import { readJson } from "./json.ts";

const VERSION = 1;

const header = z.object({ format: z.literal("racelab-trace"), version: z.optional(z.unknown()) });
const searchOutput = z.object({ bounds: z.object({}), violations: z.array(z.unknown()) });
const counterexample = z.object({ trace: z.looseObject({}) });
const runOutput = z.object({ verdict: z.string(), backend: z.unknown(), events: z.array(z.unknown()) });

/** Reads a trace file, or the first counterexample in the output of `explore --json`. */
export function parseTrace(text: string): Trace {
  const json = unwrap(readJson(text));
  const parsed = traceSchema.safeParse(json);
  if (!parsed.success) {
    const [issue] = parsed.error.issues;
    throw new TraceFileError("damaged", {
      path: z.core.toDotPath(issue?.path ?? []),
      code: issue?.code ?? "",
    });
  }
  checkConsistency(parsed.data);
  return parsed.data;
}

function unwrap(json: unknown): unknown {
  const own = header.safeParse(json).data;
  if (typeof own?.version === "number" && own.version > VERSION) {
    throw new TraceFileError("newer", { version: own.version, known: VERSION });
  }
  if (own) return json;
  const search = searchOutput.safeParse(json).data;
  if (search?.violations.length === 0) throw new TraceFileError("noCounterexample");
  const inside = counterexample.safeParse(search?.violations[0] ?? json).data;
  if (inside) return unwrap(inside.trace);
  throw new TraceFileError(runOutput.safeParse(json).success ? "runOutput" : "foreign");
}
