import { resolve } from "node:path";
import * as z from "zod/mini";
import { InputError } from "../../engine/scenario/errors.ts";
import { resolveSubject, type Settings } from "../../engine/scenario/subject.ts";
import type { Subject } from "../../engine/trace/trace.ts";
import { processSchema, requestSchema, type Target } from "./target.ts";

/** A real program has one Redis, and memory of its own. */
const NOT_FOR_PROGRAMS = ["nodes", "shared", "oneProcess"];

/** Nothing, unless the scenario's `thread` is a process or a request. Paths start at the scenario's folder. */
export function programIn(
  scenario: Readonly<Record<string, unknown>>,
  file: { readonly name: string; readonly folder: string },
  settings: Settings,
): { readonly subject: Subject; readonly target: Target } | undefined {
  const { thread } = scenario;
  if (typeof thread !== "object" || thread === null) return undefined;
  const schema = "request" in thread ? requestSchema : processSchema;
  const { data, error } = schema.safeParse(thread, { error: z.locales.en().localeError });
  if (error) {
    throw new InputError(
      `"thread" must be a function, { command: ["python", "deduct.py"] } or { request: "POST http://…" }.\n${z.prettifyError(error)}`,
    );
  }
  const stray = NOT_FOR_PROGRAMS.find((field) => scenario[field]);
  if (stray) throw new InputError(`"${stray}" cannot be used where "thread" is a process or a request.`);
  const fields = { opaqueTokens: true, ...scenario, oneProcess: false, thread() {} };
  const subject = resolveSubject(fields, { kind: "file", name: file.name, sources: {} }, settings);
  const origin = { kind: "program", name: file.name, launched: subject.threads, expect: [] } as const;
  return { subject: { ...subject, origin }, target: { ...data, cwd: resolve(file.folder, data.cwd ?? "") } };
}
