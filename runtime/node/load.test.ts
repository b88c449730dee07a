import { expect, test } from "vitest";
import { InputError } from "../../engine/scenario/errors.ts";
import { project, resultsOf, searchFile, threadFile } from "./fixtures/project.ts";
import { withUsedSources } from "./used-sources.ts";

const RACE = `import { defineScenario } from "racelab";
import { write } from "./lib/store.ts";
import { password } from "./secrets.ts";

export default defineScenario({
  async thread({ redis }) {
    const count: number = Number(await redis.get(password.slice(0, 1)));
    await write(redis, count + 1);
  },
  check: async ({ redis }) => ((await redis.get("n")) === "2" ? undefined : "lost"),
});
`;
const STORE = `interface Unused {
  readonly name: string;
}
export async function write(redis, count) {
  await redis.set("n", count);
}
`;
const SECRETS = 'export const password = String("not for a trace");';

test.each([
  ["as written", "race.ts", (text) => text],
  ["with a BOM and CRLF", "race.ts", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["under an odd name", "my dir/竞争 100% #1 (copy).TS", (text) => text],
])("each command has its line, in a file saved %s", async (_, name, save) => {
  const beside = (file) => name.replace(/[^/]*$/, file);
  const path = project({
    [name]: save(RACE),
    [beside("lib/store.ts")]: save(STORE),
    [beside("secrets.ts")]: SECRETS,
  });
  const trace = withUsedSources((await searchFile(path)).violations[0].trace);
  const places = trace.events.filter(({ kind }) => kind === "command").map(({ place }) => place);
  expect(places).toEqual([{ line: 7 }, { line: 7 }, ...Array(2).fill({ line: 5, file: "lib/store.ts" })]);
  expect(trace.subject.origin.sources).toEqual({ [name.replace(/.*\//, "")]: RACE, "lib/store.ts": STORE });
});

test.each([
  ["a syntax error", "\nexport default {{};", /scenario\.ts:2: Expected/],
  ["a missing file", '\n\nimport "./gone.ts";', /scenario\.ts:3: Could not resolve "\.\/gone\.ts"/],
  [
    "a missing package",
    'import lock from "gone";\nexport default lock;',
    /scenario\.ts:1: Could not resolve "gone"/,
  ],
  [
    "a missing name",
    '\nimport { gone } from "racelab";\nexport default gone;',
    /scenario\.ts:2: No matching export.*"gone"/,
  ],
  ["no default export", "export const scenario = {};", /scenario\.ts:1: The file has no default export/],
  ["no export at all", "const scenario = { thread() {} };", /scenario\.ts:1: The file has no default export/],
  ["no thread", "\nexport default {};", /scenario\.ts:2: "thread" must be a function/],
  ["a misspelt field", "export default { thread() {}, chek() {} };", /scenario\.ts:1: .*"chek"/],
  [
    "a check exported by name",
    "export function check() {}\nexport default { thread() {} };",
    /scenario\.ts:2: "check" is exported by name/,
  ],
  [
    "a misspelt member of an import",
    'import * as kit from "racelab/kit";\nexport default { thread() {}, check: kit.chek };',
    /scenario\.ts:2: Import "chek"/,
  ],
  [
    "a bad regular expression",
    "\nexport default { thread: () => /(/.test('') };",
    /scenario\.ts:2: Invalid regular expression/,
  ],
  ["an error while loading", '\n\nthrow new Error("no settings");', /scenario\.ts:3: no settings/],
  ["a wait while loading", "\nawait new Promise(() => {});", /scenario\.ts.*top-level await/],
])("%s is bad input, with file and line", async (_, text, message) => {
  const error = await searchFile(project(text)).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

test("TypeScript loads as its tsconfig.json says", async () => {
  const files = {
    "scenario.ts": threadFile(
      "return [Level.High, Limits.most, new Service(7).id(), loaded];",
      'import { Level, Limits, Service } from "@app/service"; const loaded = await Promise.resolve("top");',
    ),
    "tsconfig.json":
      '{ "compilerOptions": { "experimentalDecorators": true, "paths": { "@app/*": ["./src/*"] } } }',
    "src/service.ts": `#!/usr/bin/env node
      export enum Level { Low, High }
      export namespace Limits { export const most = 3; }
      const doubled = (_target, _name, method) => ({ value() { return 2 * method.value.call(this); } });
      export class Service { constructor(private readonly own: number) {} @doubled id() { return this.own; } }`,
  };
  expect(await resultsOf(files)).toEqual([[1, 3, 14, "top"]]);
});

test("a lesson's text runs as a file", async () => {
  const path = new URL("../../lessons/unlocked/default.scenario.ts", import.meta.url).pathname;
  expect(await searchFile(path, { threads: 3 })).toMatchObject({ verdict: "broken", schedules: "90" });
});
