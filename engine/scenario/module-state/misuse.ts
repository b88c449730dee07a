/**
 * A thread may keep state in a module, so no run can show that a variable was meant for another thread.
 * Two ways of writing say so all the same.
 */
import type { AnyNode, Node, ObjectExpression, Program } from "acorn";
import { simple } from "acorn-walk";
import { type Captured, nodeOf, rootOf } from "./variables.ts";

export interface Misuse {
  readonly node: Node;
  readonly message: string;
}

const UNDOING = ["++", "--", "+=", "-="];
const ASSERTION = /^(?:assert|expect)/;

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

export function misusedVariable(tree: Program, variables: readonly Captured[]): Misuse | undefined {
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
        const message = `"thread" reads the variable "${name}", which only "setup" sets. Each runs like a separate process, so "thread" would only see its first value. Keep it in Redis, or work it out in "thread".`;
        return { node, message };
      }

      const used = inThread.flatMap((use) => operators.get(use) ?? []);
      const counts = new Set(used.filter((one) => UNDOING.includes(one)).map(([sign]) => sign)).size === 2;
      const asserted = inThread.some((use) => assertions.some((assertion) => within(use, assertion)));
      if (counts || (asserted && used.filter((one) => one === "=").length > 1)) {
        const message = `"thread" marks its way in and out with the variable "${name}". Threads are like separate processes, so it would never show another thread. Use holding(), or declare it inside "thread" if it is one thread's own.`;
        return { node, message };
      }
    }
  }
  return undefined;
}
