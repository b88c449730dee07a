/**
 * Finds the line of the edited code that an error belongs to, where a stack trace does not tell. QuickJS notes a
 * position only at a call, so loops count their own turns, and a `throw` of any value marks its own line.
 */
import { type Node, type Property, parse } from "acorn";
import { full, simple } from "acorn-walk";
import MagicString from "magic-string";
import { PLACE_MARK } from "../../engine/scenario/place.ts";
import { FILE_NAME } from "./module.ts";

/** A Map from a loop's line to its turns. It exists only once the code has run suspiciously long. */
const TURNS = "__racelabTurns";

const treeOf = (script: string) => parse(script, { ecmaVersion: "latest", locations: true });
const lineOf = (node: Node) => node.loc?.start.line;

/** Adds the marks to a compiled module. Every line keeps its number. */
export function markLoopsAndThrows(module: string): string {
  const marked = new MagicString(module);
  full(treeOf(module), (node) => {
    const line = lineOf(node);
    if (node.type === "ThrowStatement") {
      const { start, end } = node.argument;
      marked.prependRight(start, ` (${PLACE_MARK} = { line: ${line} }, `).appendLeft(end, ")");
    } else if (/^(For|ForIn|ForOf|While|DoWhile)Statement$/.test(node.type)) {
      const { start, end } = (node as Node & { body: Node }).body;
      const count = `${TURNS}?.set(${line}, (${TURNS}.get(${line}) ?? 0) + 1);`;
      marked.prependRight(start, `{ ${count} `).appendLeft(end, " }");
    }
  });
  return `let ${TURNS}; ${marked}`;
}

/** A script for the sandbox that makes the loops start counting, and one that stops them. */
export const COUNT_TURNS = `${TURNS} = new Map()`;
export const STOP_COUNTING = `${TURNS} = undefined`;

/**
 * A script for the sandbox whose value is the line that keeps it busy, or NaN. Of the loops that still turn, the
 * slowest is the outermost, and so the one that does not end.
 */
export const BUSY_LINE = `Number(
  [...(${TURNS} ?? [])].sort((a, b) => a[1] - b[1])[0]?.[0] ?? /${FILE_NAME}:(\\d+)/.exec(new Error().stack)?.[1]
)`;

/** The line of the field that a message names first, as in `"threads" must be a whole number`. */
export function lineOfField(module: string, message: string): number | undefined {
  const name = /"([^"]+)"/.exec(message)?.[1];
  const fields: Property[] = [];
  simple(treeOf(module), {
    ObjectExpression({ properties }) {
      for (const field of properties) {
        if (field.type !== "Property") continue;
        if (module.slice(field.key.start, field.key.end).replace(/["']/g, "") === name) fields.push(field);
      }
    },
  });
  // The walk comes to an object after those inside it, so the scenario's own field is the last.
  const field = fields.at(-1);
  return field && lineOf(field);
}
