import type { Program } from "../../engine/thread/program.ts";
import { virtualProgram } from "../../engine/thread/virtual-program.ts";
import { JUDGED_BY_DEFAULT } from "../../engine/trace/property.ts";
import { lessonOf, loadRunnable } from "../../lessons/catalog.ts";
import { sandboxedProgram } from "../../runtime/quickjs/program.ts";
import type { CodeSource } from "../worker/source.ts";

const union = <T>(...lists: (readonly T[])[]) => [...new Set(lists.flat())];

/**
 * Runs in the worker. In an exercise only `thread` is the learner's: the lesson's own `setup`, `outcome` and
 * `check` run outside the sandbox, and the lesson says what is judged.
 */
export async function loadCode(
  { code, threads, exercise }: CodeSource,
  drainMicrotasks: () => Promise<unknown>,
): Promise<Program> {
  if (!exercise) return sandboxedProgram(code, threads);
  const { lesson, strict } = exercise;
  const examiner = virtualProgram(
    await loadRunnable(lesson, lessonOf(lesson).challengeVariant, { threads }),
    drainMicrotasks,
  );
  const set = examiner.subject;
  const { fix } = lessonOf(lesson);
  const repaired = (await loadRunnable(fix.lesson, fix.variant)).subject;
  const learner = await sandboxedProgram(code, set.threads, (own) => ({
    ...set,
    origin: own.origin,
    opaqueTokens: own.opaqueTokens,
    params: { ...own.params, ...set.params },
    nodes: Math.max(own.nodes, set.nodes),
    locks: union(set.locks, own.locks),
    judgedBy: strict ? union(set.judgedBy, JUDGED_BY_DEFAULT) : union(repaired.judgedBy, ["error", "stuck"]),
  }));
  return {
    subject: learner.subject,
    spawn: (role, identity) => (role.kind === "thread" ? learner : examiner).spawn(role, identity),
  };
}
