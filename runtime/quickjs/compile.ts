import { type AnyNode, type Literal, type Node, parse } from "acorn";
import { full } from "acorn-walk";
import MagicString from "magic-string";
import { transform } from "sucrase";
import { InputError, messageOf } from "../../engine/scenario/errors.ts";
import { markCalls } from "../../engine/scenario/mark-calls.ts";
import { markPromises } from "../../engine/scenario/mark-promises.ts";
import { misusedVariable } from "../../engine/scenario/misuse.ts";
import * as kit from "../../lessons/kit/index.ts";
import { VIRTUAL_GLOBALS } from "../globals/global-object.ts";
import { MAX_CODE_LENGTH } from "./module.ts";

const EXPORTS: Readonly<Record<string, readonly string[]>> = {
  racelab: ["defineScenario"],
  "racelab/kit": Object.keys(kit),
};

/** The text of a `Module`, in which every line keeps its number. An error's message ends in "(line N)". */
export function compile(code: string): { module: string; misuse: InputError | undefined } {
  if (code.length > MAX_CODE_LENGTH)
    throw new InputError(`The code is longer than ${MAX_CODE_LENGTH} characters.`);
  let misuse: InputError | undefined;
  try {
    const plain = transform(code, { transforms: ["typescript"], disableESTransforms: true }).code;
    const marked = markCalls(
      checked(plain),
      ({ line }) => ({ line }),
      (tree) => {
        const found = misusedVariable(tree);
        misuse = found && errorAt(found.node, found.message);
      },
    );
    const body = transform(markPromises(marked), { transforms: ["imports"], disableESTransforms: true }).code;
    // QuickJS miscompiles `f?.()` inside `with`, so the run's globals are variables instead.
    const used = Object.keys(VIRTUAL_GLOBALS).filter((name) => plain.includes(name));
    const module = `(function (globalThis) { let { ${used} } = globalThis; return async function (exports, require) {${body}\n} })`;
    return { module, misuse };
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(messageOf(error).replace(/ \((\d+):\d+\)$/, " (line $1)"));
  }
}

const errorAt = ({ loc }: Node, message: string) => new InputError(`${message} (line ${loc?.start.line})`);

function statementsIn(node: AnyNode): readonly Node[] {
  if (node.type === "SwitchCase") return node.consequent;
  return node.type === "Program" || node.type === "BlockStatement" || node.type === "StaticBlock"
    ? node.body
    : [];
}

/** Checks the imports, and ends each statement with a semicolon. */
function checked(code: string): string {
  const changed = new MagicString(code);
  full(parse(code, { ecmaVersion: "latest", sourceType: "module", locations: true }), (node) => {
    if ("source" in node && node.source) checkImport(node, String((node.source as Literal).value));
    for (const { end } of statementsIn(node)) if (code[end - 1] !== ";") changed.appendRight(end, ";");
  });
  return changed.toString();
}

function checkImport(node: AnyNode, name: string): void {
  const exported = Object.hasOwn(EXPORTS, name) && EXPORTS[name];
  if (!exported)
    throw errorAt(
      node,
      'The playground can import only "racelab" and "racelab/kit". To use other modules, download the file and run it with the CLI',
    );
  for (const specifier of node.type === "ImportDeclaration" ? node.specifiers : []) {
    const imported =
      specifier.type === "ImportSpecifier" &&
      specifier.imported.type === "Identifier" &&
      specifier.imported.name;
    if (imported && !exported.includes(imported))
      throw errorAt(node, `"${name}" has no export "${imported}"`);
  }
}
