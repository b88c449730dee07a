/** The built package as another project sees it: through its `exports`, its types, and Node's own test runner. */
import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { project } from "../runtime/node/fixtures/project.ts";

function nodeIn(files, ...args) {
  const cwd = dirname(project({ "package.json": '{ "type": "module" }', ...files }));
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(resolve("."), join(cwd, "node_modules/racelab"));
  return spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
}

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

test("its types accept a right use, and reject wrong ones", () => {
  const use = `import { defineScenario, explore } from "racelab";
    import { bank } from "racelab/kit";
    const scenario = defineScenario({ ...bank(), thread: ({ redis, params }) => redis.decrby("balance", params.amount) });
    const { verdict } = await explore(scenario, { faults: { crash: 1 } });
    const wrong: "fine" = verdict;
    defineScenario({ thread: ({ redis }) => redis.withdraw() });`;
  const tsc = [
    resolve("node_modules/typescript/bin/tsc"),
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    "--pretty",
    "false",
  ];
  const { stdout } = nodeIn({ "use.ts": use }, ...tsc, "use.ts");
  expect(stdout.match(/^\S+(?=,\d+\): error)/gm)).toEqual(["use.ts(5", "use.ts(6"]);
});
