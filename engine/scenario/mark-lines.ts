import { type Expression, type Node, parse } from "acorn";
import { simple } from "acorn-walk";
import MagicString from "magic-string";
import { transform } from "sucrase";
import { PLACE_MARK } from "./place.ts";

/** Strips the types from a module and marks its calls for `takePlace`. Every line keeps its number. */
export function markLines(source: string, file?: string): string {
  const code = transform(source, { transforms: ["typescript"], disableESTransforms: true }).code;
  const marked = new MagicString(code);
  const mark = (node: Node | Expression | null | undefined, prefix = "") => {
    if (node?.type !== "CallExpression") return;
    const place = JSON.stringify({ line: node.loc?.start.line, file });
    marked
      .appendLeft(node.start, `${prefix}(globalThis.${PLACE_MARK} = ${place}, `)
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
