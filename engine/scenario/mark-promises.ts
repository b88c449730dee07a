import { type AnyNode, type Node, parse } from "acorn";
import { fullAncestor } from "acorn-walk";
import MagicString from "magic-string";
import { PROMISE_MARK } from "./tasks.ts";

/** These call a callback themselves, so its promise would otherwise never pass through marked code. */
const TAKES_CALLBACK = /(?:\.forEach|\.map|^Promise)$/;

/** Wrapping a call in the middle of `a?.b().c` would end the chain there. */
function continuesChain(node: AnyNode, ancestors: readonly AnyNode[]): boolean {
  const parent = ancestors.at(-2);
  const isLink =
    (parent?.type === "MemberExpression" && parent.object === node) ||
    (parent?.type === "CallExpression" && parent.callee === node);
  return isLink && ancestors.some(({ type }) => type === "ChainExpression");
}

/** Makes a JavaScript module hand each promise that it makes or awaits to tasks.ts. Every line keeps its number. */
export function markPromises(code: string): string {
  const marked = new MagicString(code);
  const wrap = ({ start, end }: Node, mark: string) =>
    marked.prependRight(start, ` ${PROMISE_MARK}.${mark}((`).appendLeft(end, "))");
  // The walk visits the innermost nodes first, so each mark goes around the earlier ones.
  fullAncestor(parse(code, { ecmaVersion: "latest", sourceType: "module" }), (node, _, ancestors) => {
    if (node.type === "AwaitExpression") wrap(node.argument, "awaited");
    if (node.type !== "CallExpression" && node.type !== "NewExpression") return;
    const [first] = node.arguments;
    const callee = code.slice(node.callee.start, node.callee.end);
    if (first && first.type !== "SpreadElement" && TAKES_CALLBACK.test(callee)) wrap(first, "callback");
    if (!continuesChain(node, ancestors)) wrap(node, "made");
  });
  return marked.toString();
}
