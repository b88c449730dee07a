import type { Node, Program } from "acorn";
import { InputError, messageOf } from "../../engine/scenario/errors.ts";
import { markCalls } from "../../engine/scenario/mark-calls.ts";
import { misusedVariable } from "../../engine/scenario/misuse.ts";
import { BUNDLE_NAME, type SourceLines } from "./source-lines.ts";

/** A bundle in which the user's own code marks its calls, and what is wrong with its use of variables. */
export function withMarks(script: string, lines: SourceLines): { code: string; misuse: string | undefined } {
  const placeOf = ({ loc }: Node) => (loc ? lines.placeAt(loc.start.line, loc.start.column) : undefined);

  let misuse: string | undefined;
  function inspect(tree: Program): void {
    const found = misusedVariable({ ...tree, body: tree.body.filter(placeOf) });
    misuse = found && lines.locate(found.message, undefined, placeOf(found.node));
  }

  try {
    return { code: markCalls(script, ({ line, column }) => lines.placeAt(line, column), inspect), misuse };
  } catch (error) {
    // acorn is stricter than esbuild, for example about regular expressions.
    const { loc } = Object(error);
    if (!loc) throw error;
    const message = messageOf(error).replace(/ \(\d+:\d+\)$/, "");
    throw new InputError(lines.locate(message, `${BUNDLE_NAME}:${loc.line}:${loc.column + 1}`, undefined));
  }
}
