import type { Node, Program } from "acorn";
import type MagicString from "magic-string";
import { InputError, messageOf, RefusedError } from "../../engine/scenario/errors.ts";
import { markCalls } from "../../engine/scenario/mark-calls.ts";
import { markState } from "../../engine/scenario/module-state/mark-state.ts";
import { BUNDLE_NAME, type SourceLines } from "./source-lines.ts";

/** A bundle in which the user's own code marks its calls and its state. Packages are left as they are. */
export function withMarks(script: string, lines: SourceLines): string {
  const placeOf = ({ loc }: Node) => (loc ? lines.placeAt(loc.start.line, loc.start.column) : undefined);

  function markOwnState(tree: Program, code: MagicString): void {
    const misuse = markState({ ...tree, body: tree.body.filter(placeOf) }, code);
    if (misuse) throw new RefusedError(lines.locate(misuse.message, undefined, placeOf(misuse.node)));
  }

  try {
    return markCalls(script, ({ line, column }) => lines.placeAt(line, column), markOwnState);
  } catch (error) {
    // acorn is stricter than esbuild, for example about regular expressions.
    const { loc } = Object(error);
    if (!loc) throw error;
    const message = messageOf(error).replace(/ \(\d+:\d+\)$/, "");
    throw new InputError(lines.locate(message, `${BUNDLE_NAME}:${loc.line}:${loc.column + 1}`, undefined));
  }
}
