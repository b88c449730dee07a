/**
 * `check` loads every module afresh, so a variable in which threads keep a tally still has its first value
 * there, and the check would pass every schedule. This finds the plain forms of that mistake.
 */
import { type AnyNode, type Node, type ObjectExpression, parse } from "acorn";
import { simple } from "acorn-walk";
import { analyze } from "eslint-scope";

const MUTATORS = ["push", "unshift", "add", "set"];

const within = ({ start }: Node, outer: Node | undefined) =>
  !!outer && outer.start <= start && start < outer.end;

const rootOf = (node: AnyNode): AnyNode => (node.type === "MemberExpression" ? rootOf(node.object) : node);

const member = ({ properties }: ObjectExpression, name: string) =>
  properties.find((one) => one.type === "Property" && one.key.type === "Identifier" && one.key.name === name);

/** A collection or record that is made on the spot, and so is no client whose `set` reaches Redis. */
function isPlain(made: AnyNode | null | undefined): boolean {
  if (made?.type === "NewExpression")
    return made.callee.type === "Identifier" && /^(Map|Set)$/.test(made.callee.name);
  return made?.type === "ArrayExpression";
}

/** Gives the complaint about a JavaScript module, if it has such a variable. */
export function strandedVariable(code: string): string | undefined {
  const tree = parse(code, {
    ecmaVersion: "latest",
    sourceType: "module",
    ranges: true,
    allowReturnOutsideFunction: true,
  });
  const scenarios: ObjectExpression[] = [];
  const [assigned, filled] = [new Set<Node>(), new Set<Node>()];
  simple(tree, {
    ObjectExpression: (node) =>
      void (member(node, "thread") && member(node, "check") && scenarios.push(node)),
    AssignmentExpression: ({ left }) => void assigned.add(rootOf(left)),
    UpdateExpression: ({ argument }) => void assigned.add(rootOf(argument)),
    CallExpression({ callee }) {
      if (callee.type !== "MemberExpression" || callee.property.type !== "Identifier") return;
      if (MUTATORS.includes(callee.property.name)) filled.add(callee.object);
    },
  });
  const { scopes } = analyze(tree as never, { ecmaVersion: 2024, sourceType: "module" });
  for (const { name, references, defs } of scopes.find(({ type }) => type === "module")?.variables ?? []) {
    const uses = references.map(({ identifier }) => identifier as unknown as Node);
    const plain = isPlain(Object(defs[0]?.node).init);
    const changes = uses.filter((use) => assigned.has(use) || (plain && filled.has(use)));
    for (const scenario of scenarios) {
      const changer = ["thread", "setup"].find((role) =>
        changes.some((use) => within(use, member(scenario, role))),
      );
      const onlyThere = changes.every(
        (use) => within(use, scenario) && !within(use, member(scenario, "check")),
      );
      if (changer && onlyThere && uses.some((use) => within(use, member(scenario, "check"))))
        return `"check" reads the variable "${name}", which "${changer}" changes. Each runs like a separate process, so "check" would only see its first value. Keep it in Redis, return it from the thread, or use holding().`;
    }
  }
  return undefined;
}
