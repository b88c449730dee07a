/** The built package as another project sees it: through its `exports`, its types, and the usual test runners. */
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { dependencies } from "../package.json";
import { project } from "../runtime/node/fixtures/project.ts";

/** A copy, not a link, so that Racelab finds the project's ioredis, which is version 5. */
function nodeIn(files, ...args) {
  const cwd = dirname(project({ "package.json": '{ "type": "module" }', ...files }));
  for (const path of ["package.json", "dist/node", "dist/types", "dist/report"])
    cpSync(path, join(cwd, "node_modules/racelab", path), { recursive: true });
  for (const name of [...Object.keys(dependencies), "ioredis", "vitest", "@types/node"]) {
    mkdirSync(dirname(join(cwd, "node_modules", name)), { recursive: true });
    symlinkSync(
      resolve("node_modules", name === "ioredis" ? "ioredis-5" : name),
      join(cwd, "node_modules", name),
    );
  }
  return spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
}

const documented = (name) =>
  readFileSync("docs/your-own-code.md", "utf8").match(new RegExp(`\`\`\`\\w+\\n// ${name}\\n([^\`]*)`))[1];

test.each([
  ["Vitest", "withdraw.test.ts", ["vitest/vitest.mjs", "run"], '{ "type": "module" }'],
  ["Jest", "withdraw.test.js", ["jest/bin/jest.js"], "{}"],
])(
  "under %s the documented test fails, and leaves its trace and report",
  (_, name, [bin, ...args], manifest) => {
    const files = {
      "package.json": manifest,
      "withdraw.ts": documented("withdraw.ts"),
      [name]: documented(name),
    };
    const { status, stdout, stderr } = nodeIn(files, resolve("node_modules", bin), ...args);
    expect([status, stdout + stderr]).toEqual([1, expect.stringContaining("a deduction was lost")]);
    const paths = /Trace: +(\S+\.json)[\s\S]*?Report: +(\S+\.html)/.exec(stdout + stderr).slice(1);
    expect(paths.map(existsSync)).toEqual([true, true]);
  },
);

test("a failing test under node:test prints the counterexample", () => {
  const files = {
    "race.js": 'import { bank, deduct } from "racelab/kit"; export default { ...bank(), thread: deduct };',
    "race.test.js": `import { test } from "node:test"; import { explore } from "racelab"; import "racelab/kit";
      test("race", async () => (await explore("race.js", { threads: 2, faults: "none" })).assertHolds());`,
  };
  const { status, stdout } = nodeIn(files, "--test", "race.test.js");
  expect(status).toBe(1);
  expect(stdout).toMatch(/T1 +T2[\s\S]*GET balance → 200/);
});

test.each([
  ["module", "nodenext"],
  ["commonjs", "node16"],
])("in a %s project its types fit the project's ioredis, and reject wrong uses", (type, module) => {
  const use = `import { defineScenario, explore } from "racelab";
    import { bank } from "racelab/kit"; import type { Redis } from "ioredis";
    const pay = (client: Redis, amount: number) => client.decrby("balance", amount);
    const scenario = defineScenario({ ...bank(), thread: ({ redis, params }) => pay(redis, params.amount) });
    explore(scenario, { faults: { crash: 1 } }).then(({ verdict }): "fine" => verdict);
    defineScenario({ thread: ({ redis }) => redis.withdraw() });
    const shared = () => ({ n: 0, add(by: number) { return (this.n += by); } });
    defineScenario({ shared, thread: ({ shared }) => shared.add(1).then(String), outcome: ({ shared }) => shared.n + 1 });
    defineScenario({ shared, thread: ({ shared }) => shared.n });`;
  const tsc = [resolve("node_modules/typescript/bin/tsc"), "--noEmit", "--strict", "--pretty", "false"];
  const files = { "package.json": JSON.stringify({ type }), "use.ts": use };
  const { stdout } = nodeIn(files, ...tsc, "--module", module, "--types", "node", "use.ts");
  expect(stdout.match(/^\S+(?=,\d+\): error)/gm)).toEqual(["use.ts(5", "use.ts(6", "use.ts(9"]);
});
