import { type Expression, type Node, type Position, parse } from "acorn";
import { simple } from "acorn-walk";
import MagicString from "magic-string";
import type { Place } from "../trace/event.ts";
import { PLACE_MARK } from "./place.ts";

/** Marks a JavaScript module's calls for `takePlace`, except those that `placeOf` gives no place. */
export function markCalls(code: string, placeOf: (start: Position) => Place | undefined): string {
  const marked = new MagicString(code);
  const mark = (node: Node | Expression | null | undefined, prefix = "") => {
    const place = node?.type === "CallExpression" && node.loc && placeOf(node.loc.start);
    if (!place) return;
    marked
      .appendLeft(node.start, `${prefix}(globalThis.${PLACE_MARK} = ${JSON.stringify(place)}, `)
      .prependRight(node.end, ")");
  };
  simple(parse(code, { ecmaVersion: "latest", sourceType: "module", locations: true }), {
    AwaitExpression: (node) => mark(node.argument),
    ReturnStatement: (node) => mark(node.argument),
    ArrowFunctionExpression: (node) => mark(node.body),
    VariableDeclarator: (node) => mark(node.init),
    ArrayExpression: (node) => node.elements.forEach((element) => void mark(element)),
    // `void` keeps the parenthesis from continuing a previous line that has no semicolon.
    ExpressionStatement: (node) => mark(node.expression, "void "),
  });
  return marked.toString();
}
