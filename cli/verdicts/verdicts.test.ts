/**
 * Each folder here holds ordinary programs of one kind. A file's first line gives its right verdict and any flags,
 * as in `// broken --faults none`. After a colon it may quote part of the output: `// refused: reads memory`.
 * Every counterexample must also be confirmed by a real Redis.
 * This runs the built command, so `npm run build` comes first.
 */
import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { test } from "vitest";
import { rigFor } from "../../live/fixtures/rig.ts";
import { replay } from "../../live/replay/replay.ts";
import { bin } from "../../package.json";

const EXIT_CODES = { holds: 0, broken: 1, refused: 2, incomplete: 3 };

const rig = rigFor(undefined);
const cases = readdirSync(import.meta.dirname, { recursive: true }).filter((name) =>
  /^[^/]+\/[^/]+\.mjs$/.test(name),
);

test.concurrent.for(cases)("%s", async (name, { expect }) => {
  const path = join(import.meta.dirname, name);
  const [head, quoted = ""] = readFileSync(path, "utf8").split("\n", 1)[0].split(": ");
  const [, verdict, ...flags] = head.split(" ");
  const args = [resolve(bin.racelab), "explore", path, "--json", ...flags];
  const run = await promisify(execFile)(process.execPath, args, { maxBuffer: 2 ** 28 }).catch(
    (error) => error,
  );
  expect(run.code ?? 0, run.stderr || run.stdout.slice(0, 2000)).toBe(EXIT_CODES[verdict]);
  expect(run.stdout + run.stderr).toContain(quoted);
  if (verdict !== "broken") return;

  const { comparison, trace } = await replay(rig.runner, JSON.parse(run.stdout).violations[0].trace);
  expect([comparison?.status, trace.verdict]).toEqual(["confirmed", "broken"]);
});
