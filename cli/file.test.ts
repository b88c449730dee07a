/** Runs the built command, so `npm run build` comes first. */
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { expect, test } from "vitest";
import { fileOf } from "../examples/catalog.ts";
import { bin } from "../package.json";
import { project, threadFile } from "../runtime/node/fixtures/project.ts";

const env = { ...process.env, REDIS_URL: undefined, FORCE_COLOR: undefined };

function racelab(cwd, ...args) {
  return spawnSync(process.execPath, [resolve(bin.racelab), ...args], { cwd, env, encoding: "utf8" });
}

test("a file's counterexample is printed with its lines, saved, and replayed on Redis", () => {
  const cwd = dirname(project(""));
  const { status, stdout } = racelab(cwd, "explore", fileOf("redlock-late-reply", "broken"));
  expect(status).toBe(1);
  expect(stdout).toContain("Time was sampled");
  expect(stdout).toMatch(
    /EVAL report T1’s token 300 → 1 .*scenario\.ts:\d+ +const lock = await redlock\.acquire/,
  );
  const saved = readdirSync(cwd).find((name) => name.endsWith(".trace.json"));
  const { backend, events } = JSON.parse(racelab(cwd, "replay", saved, "--json").stdout);
  expect([backend, events.find(({ command }) => command).reply]).toEqual([
    expect.stringMatching(/^(Redis|Valkey) /),
    { error: expect.stringContaining("NOSCRIPT") },
  ]);
});

test.each([[[]], [["--redis", "builtin"]]])(
  "a library runs live with %j, and the console goes to standard error",
  (redis) => {
    const body = `const lock = await new Redlock([redis], { retryCount: -1, retryDelay: 5, retryJitter: 2 }).acquire("lock", 60_000);
    const seen = await redis.incr("inside"); await redis.decr("inside"); await lock.unlock();
    console.log("left", { seen }); return seen;`;
    const head = `import Redlock from ${JSON.stringify(resolve("node_modules/redlock-4"))};`;
    const path = project(threadFile(body, head));
    const { status, stdout, stderr } = racelab(
      dirname(path),
      "run",
      "scenario.ts",
      "--threads",
      "3",
      "--json",
      ...redis,
    );
    expect(stderr).toBe("left { seen: 1 }\n".repeat(3));
    expect([status, JSON.parse(stdout).outcome]).toEqual([0, [1, 1, 1]]);
  },
);

test.each([
  ["explore gone.ts", "gone.ts: There is no such file."],
  ["run notes.txt", "notes.txt: A scenario is a file whose name ends in"],
  ["explore typo.mjs --json", "typo.mjs:2: Unexpected"],
  ["run fetch.js --redis builtin", "fetch.js:3: The code called fetch"],
  ["explore fine.ts --variant fixed", "Only lessons have variants"],
  ["explore fine.ts --faults none --html gone/report.html", "The report cannot be saved"],
])("%s is exit 2", (line, message) => {
  const files = {
    "notes.txt": "",
    "typo.mjs": "\nexport default = {};",
    "fetch.js": threadFile("try { await fetch(); } catch {}"),
    "fine.ts": threadFile(""),
  };
  const { status, stdout, stderr } = racelab(dirname(project(files)), ...line.split(" "));
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toContain(message);
});

test("a real run refuses a check that counts on a mock, as the search does", () => {
  const { status, stderr } = racelab(".", "run", "cli/verdicts/memory/mock.mjs", "--redis", "builtin");
  expect([status, stderr]).toEqual([2, expect.stringContaining("reads memory")]);
});
