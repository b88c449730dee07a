/** Runs the built command, so `npm run build` comes first. */
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { bin } from "../package.json";
import { project } from "../runtime/node/fixtures/project.ts";

const FILES = {
  "readme.txt": "",
  "races/atomic.ts": 'export default { thread: ({ redis }) => redis.incr("n") };',
  "races/deeper/lost.mjs":
    'export default { thread: async ({ redis }) => redis.set("n", +(await redis.get("n")) + 1) };',
  "races/misspelt.ts": "export default { thraed() {}, check() {} };",
  "races/settings.ts": "export default { port: 1 };",
  "races/keys.ts": 'export const KEY = "n";',
  "races/atomic.test.ts": "export default 1;",
};

function explore(...args) {
  const cwd = dirname(project(FILES));
  const command = [resolve(bin.racelab), "explore", "--faults", "none", ...args];
  const env = { ...process.env, FORCE_COLOR: undefined };
  return { cwd, ...spawnSync(process.execPath, command, { cwd, env, encoding: "utf8" }) };
}

test("a folder ends with a summary, and each broken scenario leaves a trace and a report", () => {
  const { cwd, status, stdout } = explore("races");
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /atomic.ts +✓ holds.*\n.*lost.mjs +✕ broken +serial\n.*misspelt.ts +error.*\n.*settings.ts +skipped.*\n\n/,
  );
  expect(stdout).toContain("Holds: 1. Broken: 1. Incomplete: 0. Errors: 1.");
  const saved = readdirSync(join(cwd, "racelab-results"));
  expect(saved).toEqual([expect.stringMatching(/^lost-\w+\.html$/), expect.stringMatching(/\.trace\.json$/)]);
  for (const name of saved) expect(stdout).toContain(join(cwd, "racelab-results", name));
});

test("a file that is named is never skipped", () => {
  const { status, stdout } = explore("races/atomic.ts", "races/settings.ts", "--json");
  expect([status, JSON.parse(stdout).files.map(({ verdict }) => verdict)]).toEqual([
    2,
    ["holds", "bad-input"],
  ]);
});
