/**
 * Rewrites the user's own code so that a `StateWatch` learns where its modules keep state: in variables, in
 * private fields, and on instances of its classes. Every line keeps its number.
 */
import type { AnyNode, Class, Function as FunctionNode, Node, Program } from "acorn";
import { full } from "acorn-walk";
import type MagicString from "magic-string";
import { markFirstUses } from "./first-use.ts";
import { type Misuse, misusedVariable } from "./misuse.ts";
import { capturedVariables, nodeOf } from "./variables.ts";
import { WATCH } from "./watch.ts";

const declare = (name: string, value: string) => `${WATCH}.declare("${name}", () => ${value})`;
const readerOf = (name: string) => `${name}$racelab`;

/** Gives the names of its private fields. */
function markClass({ id, body }: Class, code: MagicString): string[] {
  const fields = body.body.flatMap((member) =>
    member.type === "PropertyDefinition" && member.key.type === "PrivateIdentifier" && !member.static
      ? `#${member.key.name}`
      : [],
  );
  const readers = fields.map((field) => `${readerOf(field)} = ${declare(field, `this.${field}`)};`);
  const adopt = `${WATCH}.adopt(this${id ? `, "${id.name}"` : ""})`;
  code.appendLeft(body.start + 1, `static { ${adopt} } ${readerOf("#")} = ${adopt}; ${readers.join("")}`);
  return fields;
}

/** Every statement must end in its semicolon. Gives a misuse that the text alone shows, if there is one. */
export function markState(tree: Program, code: MagicString): Misuse | undefined {
  const variables = capturedVariables(tree);
  const statements = new Set<Node>(tree.body);
  const shorthands = new Set<number>();
  const privateUses: (readonly [self: Node, field: string])[] = [];
  const privateFields = new Set<string>();
  full(tree, (node) => {
    if (node.type === "BlockStatement") for (const statement of node.body) statements.add(statement);
    else if (node.type === "ExportNamedDeclaration" && node.declaration) statements.add(node.declaration);
    else if (node.type === "Property" && node.shorthand) shorthands.add(node.start);
    else if (node.type === "ClassDeclaration" || node.type === "ClassExpression")
      for (const field of markClass(node, code)) privateFields.add(field);
    else if (node.type === "MemberExpression" && node.object.type === "ThisExpression")
      if (node.property.type === "PrivateIdentifier")
        privateUses.push([node.object, `#${node.property.name}`]);
  });

  /** Gives the position from which `reader` is in scope. A loop's variable has no place for it. */
  function markDeclaration(declaration: AnyNode, reader: string, declared: string): number {
    if (declaration.type === "VariableDeclaration") {
      if (!statements.has(declaration)) return Infinity;
      code.appendLeft(declaration.end, ` var ${reader} = ${declared};`);
      return 0;
    }
    const { body, async } = declaration as FunctionNode;
    if (body.type === "BlockStatement") code.appendLeft(body.start + 1, ` var ${reader} = ${declared};`);
    else if (async) return Infinity;
    else
      code
        .prependLeft(body.start, `${WATCH}.within(${declared}, (${reader}) => (`)
        .appendRight(body.end, "))");
    return body.start;
  }

  for (const [{ start, end }, field] of privateUses) {
    if (privateFields.has(field)) code.update(start, end, `(this.${readerOf(field)}?.(), this)`);
  }
  const readers = new Map<Node, string>();
  for (const [index, { name, declaration, uses }] of variables.entries()) {
    const reader = readerOf(name) + index;
    const from = markDeclaration(declaration, reader, declare(name, name));
    for (const use of uses) {
      const { start, end } = nodeOf(use);
      if (start < from) continue;
      readers.set(nodeOf(use), reader);
      if (use.isReadOnly())
        code.update(start, end, `${shorthands.has(start) ? `${name}: ` : ""}(${reader}?.(), ${name})`);
    }
  }
  markFirstUses(tree, readers, code);
  return misusedVariable(tree, variables);
}
