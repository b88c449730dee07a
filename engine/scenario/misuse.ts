/**
 * Finds two ways of writing that expect threads to share a variable. Running the code need not reveal either: a
 * count of the threads inside a lock shows nothing until a fault lets two of them in.
 */
import type { AnyNode, Node, ObjectExpression, Program } from "acorn";
import { simple } from "acorn-walk";
import { analyze, type Reference } from "eslint-scope";
import { SHARING_ADVICE } from "./shared.ts";

export interface Misuse {
  readonly node: Node;
  readonly message: string;
}

const UNDOING = ["++", "--", "+=", "-="];
const ASSERTION = /^(?:assert|expect)/;

const nodeOf = ({ identifier }: Reference) => identifier as unknown as AnyNode;

const rootOf = (node: AnyNode): AnyNode => (node.type === "MemberExpression" ? rootOf(node.object) : node);

/** The variables that outlive a call, because a function inside their scope uses them, with those uses. */
function capturedVariables(tree: Program) {
  const { scopes } = analyze(tree as never, { ecmaVersion: 2024, sourceType: "module" });
  return scopes.flatMap(({ variables, variableScope }) =>
    variables.flatMap(({ name, defs: [definition], references }) => {
      const uses = references.filter(({ from }) => from.variableScope !== variableScope);
      const isVariable = definition?.type === "Variable" || definition?.type === "Parameter";
      return isVariable && uses.length > 0
        ? { name, declaration: definition.node as unknown as Node, uses }
        : [];
    }),
  );
}

const within = ({ start }: Node, outer: Node | undefined) =>
  !!outer && outer.start <= start && start < outer.end;

const member = ({ properties }: ObjectExpression, name: string) =>
  properties.find((one) => one.type === "Property" && one.key.type === "Identifier" && one.key.name === name);

const throws = (node: AnyNode): boolean =>
  node.type === "ThrowStatement" || (node.type === "BlockStatement" && node.body.some(throws));

function survey(tree: Program) {
  const scenarios: ObjectExpression[] = [];
  const operators = new Map<Node, string>();
  const assertions: Node[] = [];
  simple(tree, {
    ObjectExpression: (node) => void (member(node, "thread") && scenarios.push(node)),
    AssignmentExpression: ({ left, operator }) => void operators.set(rootOf(left), operator),
    UpdateExpression: ({ argument, operator }) => void operators.set(rootOf(argument), operator),
    IfStatement: ({ test, consequent }) => void (throws(consequent) && assertions.push(test)),
    CallExpression(node) {
      const root = rootOf(node.callee);
      // The bundler renames an import, as in `assert_default` or `node_assert_default`.
      if (root.type === "Identifier" && ASSERTION.test(root.name.replace(/^(?:import_)?(?:node_)?/, "")))
        assertions.push(node);
    },
  });
  return { scenarios, operators, assertions };
}

export function misusedVariable(tree: Program): Misuse | undefined {
  const variables = capturedVariables(tree);
  const { scenarios, operators, assertions } = survey(tree);
  for (const scenario of scenarios) {
    const [setup, thread] = [member(scenario, "setup"), member(scenario, "thread")];
    for (const { name, declaration, uses } of variables) {
      if (within(declaration, scenario)) continue;
      const changes = uses.map(nodeOf).filter((use) => operators.has(use));
      const inThread = uses.map(nodeOf).filter((use) => within(use, thread));
      const [node] = inThread;
      if (!node) continue;

      const assignments = uses.filter((use) => use.isWrite()).map(nodeOf);
      if (assignments.length > 0 && changes.concat(assignments).every((use) => within(use, setup))) {
        const message = `"thread" reads the variable "${name}", which only "setup" sets. ${SHARING_ADVICE}`;
        return { node, message };
      }

      const used = inThread.flatMap((use) => operators.get(use) ?? []);
      const counts = new Set(used.filter((one) => UNDOING.includes(one)).map(([sign]) => sign)).size === 2;
      const asserted = inThread.some((use) => assertions.some((assertion) => within(use, assertion)));
      if (counts || (asserted && used.filter((one) => one === "=").length > 1)) {
        const message = `"thread" marks its way in and out with the variable "${name}". To find two threads inside a lock, use holding(). ${SHARING_ADVICE}`;
        return { node, message };
      }
    }
  }
  return undefined;
}
