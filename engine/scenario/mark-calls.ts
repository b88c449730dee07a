import { type Expression, type Node, type Position, type Program, parse } from "acorn";
import { simple } from "acorn-walk";
import MagicString from "magic-string";
import type { Place } from "../trace/event.ts";
import { PLACE_MARK } from "./place.ts";

/**
 * Marks a JavaScript module's calls for `takePlace`, except those that `placeOf` gives no place.
 * `also` may make edits of its own, and is spared parsing the module again.
 */
export function markCalls(
  code: string,
  placeOf: (start: Position) => Place | undefined,
  also?: (tree: Program, marked: MagicString) => void,
): string {
  const marked = new MagicString(code);
  const mark = (node: Node | Expression | null | undefined, prefix = "") => {
    const place = /^(?:Call|New)Expression$/.test(node?.type ?? "") && node?.loc && placeOf(node.loc.start);
    if (!node || !place) return;
    marked
      .appendLeft(node.start, `${prefix}(globalThis.${PLACE_MARK} = ${JSON.stringify(place)}, `)
      .prependRight(node.end, ")");
  };
  const tree = parse(code, { ecmaVersion: "latest", sourceType: "module", locations: true, ranges: !!also });
  simple(tree, {
    AwaitExpression: (node) => mark(node.argument),
    ReturnStatement: (node) => mark(node.argument),
    ArrowFunctionExpression: (node) => mark(node.body),
    VariableDeclarator: (node) => mark(node.init),
    ArrayExpression: (node) => node.elements.forEach((element) => void mark(element)),
    // `void` keeps the parenthesis from continuing a previous line that has no semicolon.
    ExpressionStatement: (node) => mark(node.expression, "void "),
  });
  also?.(tree, marked);
  return marked.toString();
}
