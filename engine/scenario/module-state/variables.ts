import type { AnyNode, Program } from "acorn";
import { analyze, type Reference } from "eslint-scope";

/** A variable that outlives a call, because some function inside its scope uses it. */
export interface Captured {
  readonly name: string;
  /** For a parameter, its function. */
  readonly declaration: AnyNode;
  /** By those functions. */
  readonly uses: readonly Reference[];
}

export const nodeOf = ({ identifier }: Reference) => identifier as unknown as AnyNode;

export const rootOf = (node: AnyNode): AnyNode =>
  node.type === "MemberExpression" ? rootOf(node.object) : node;

export function capturedVariables(tree: Program): Captured[] {
  const { scopes } = analyze(tree as never, { ecmaVersion: 2024, sourceType: "module" });
  return scopes.flatMap(({ variables, variableScope }) =>
    variables.flatMap(({ name, defs: [definition], references }) => {
      const uses = references.filter(({ from }) => from.variableScope !== variableScope);
      const declaration =
        definition?.type === "Parameter"
          ? definition.node
          : definition?.type === "Variable" && definition.parent;
      return declaration && uses.length > 0
        ? { name, declaration: declaration as unknown as AnyNode, uses }
        : [];
    }),
  );
}
