/** Marks the state that a module makes only once it runs: singletons made on first use, and names on `globalThis`. */
import type { AnyNode, Node, Program } from "acorn";
import { full, simple } from "acorn-walk";
import type MagicString from "magic-string";
import { rootOf } from "./variables.ts";
import { WATCH } from "./watch.ts";

const MAKES = ["NewExpression", "CallExpression", "ArrayExpression", "ObjectExpression"];

function suspends(value: Node): boolean {
  let found = false;
  full(value, ({ type }) => {
    found ||= type === "AwaitExpression" || type === "YieldExpression";
  });
  return found;
}

/** `readers` has, for each use of a watched variable, the name of its reader. */
export function markFirstUses(tree: Program, readers: ReadonlyMap<Node, string>, code: MagicString): void {
  function ownerOf(target: AnyNode): string | undefined {
    if (target.type !== "MemberExpression") return readers.get(target);
    const root = rootOf(target);
    if (root.type === "ThisExpression") return "this";
    return root.type === "Identifier" ? root.name : undefined;
  }
  simple(tree, {
    AssignmentExpression({ left, right }) {
      const owner = MAKES.includes(right.type) && !suspends(right) && ownerOf(left);
      if (!owner) return;
      const name = JSON.stringify(code.original.slice(left.start, left.end));
      code.prependLeft(right.start, `${WATCH}.make(${owner}, ${name}, () => (`).appendRight(right.end, "))");
    },
  });
}
