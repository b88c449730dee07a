/**
 * A function's closure can be neither copied for each thread nor moved onto the virtual clock. So a scenario
 * given as an object is searched as the text of its functions, and refused if they need anything around them.
 */
import { resolve } from "node:path";
import { parse } from "acorn";
import { analyze } from "eslint-scope";
import { RefusedError } from "../../engine/scenario/errors.ts";
import { assertScenario } from "../../engine/scenario/subject.ts";
import type { Entry } from "./job.ts";
import { isGlobal } from "./sandbox/global-names.ts";

const ADVICE = "Put the scenario in a file of its own, and pass that file's path.";
/** What esbuild, under tsx, wraps around named functions. */
const NAME_HELPER = "const __name = (named) => named;\n";

/** The variables that a member of an object literal takes from outside, or nothing if it is not one. */
function freeVariables(member: string): string[] | undefined {
  try {
    const tree = parse(`${NAME_HELPER}({ ${member} })`, {
      ecmaVersion: "latest",
      sourceType: "module",
      ranges: true,
    });
    const { globalScope } = analyze(tree as never, { ecmaVersion: 2024, sourceType: "module" });
    return globalScope?.through.map(({ identifier }) => identifier.name);
  } catch {
    return undefined;
  }
}

function memberFor(field: string, value: unknown): string {
  if (typeof value !== "function") return `${field}: ${JSON.stringify(value)}`;
  const asMethod = value.name === field ? `${value}` : `${field}: Object.values({ ${value} })[0]`;
  for (const member of [`${field}: ${value}`, asMethod]) {
    const free = freeVariables(member);
    if (!free) continue;
    const outer = free.find((name) => !isGlobal(name));
    if (!outer) return member;
    const what = /^__vi/.test(outer) ? "an import" : `"${outer}"`;
    throw new RefusedError(
      `"${field}" uses ${what} from the code around it, which threads would share. ${ADVICE}`,
    );
  }
  throw new RefusedError(`The text of "${field}" cannot be read. ${ADVICE}`);
}

export function objectEntry(scenario: object): Entry {
  // A process or a request is plain data, which is checked when the text is loaded.
  const isProgram = typeof Object(scenario).thread === "object";
  assertScenario(isProgram ? { ...scenario, thread() {} } : scenario);
  if (Object.getPrototypeOf(Object.getPrototypeOf(scenario) ?? Object.prototype)) {
    throw new RefusedError(`The scenario is not a plain object. ${ADVICE}`);
  }
  const members = Object.entries(scenario).map(([field, value]) => `  ${memberFor(field, value)},\n`);
  const text = `export default {\n${members.join("")}};\n`;
  return { path: resolve("scenario.js"), text: text.includes("__name(") ? NAME_HELPER + text : text };
}
