/**
 * Holds the search's verdicts to reality: whatever breaks on a real Redis, `racelab explore` must call broken.
 * Nothing here imports Racelab's code. The verdict comes from the built command, with no flags.
 */
import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { Redis } from "ioredis";
import { startRedis } from "../../tooling/redis-server.ts";
import { Dice } from "./dice.ts";
import { Link } from "./link.ts";
import { asModule, COMPLAINT, type GeneratedProgram, generateProgram } from "./programs.ts";
import { RealRun } from "./real-run.ts";

const VERDICTS = ["holds", "broken", "refused", "incomplete"];
/** Inside node_modules, where the programs find ioredis and git ignores them. */
const FOLDER = "node_modules/.cache/generated-programs";

const { values: options } = parseArgs({
  options: {
    from: { type: "string", default: "1" },
    programs: { type: "string", default: "30" },
    runs: { type: "string", default: "60" },
    racelab: { type: "string", default: "dist/node/cli.js" },
    /** Also search the programs that never broke, to count how many are called broken. */
    all: { type: "boolean", default: false },
  },
});

const server = await startRedis();
const links = await Promise.all([0, 1, 2].map(() => Link.open(server.port)));
const bench = { redis: new Redis(server.url), links };

/** The log of the first real run whose check fails. */
async function realBreak(program: GeneratedProgram, seed: number): Promise<string[] | undefined> {
  await bench.redis.script("FLUSH");
  for (let count = 0; count < Number(options.runs); count++) {
    const run = new RealRun(program, bench, new Dice(seed * 1000 + count));
    if (await run.run()) return run.log;
  }
  return undefined;
}

/** Node too exits with 1 when it crashes, so "broken" also needs a counterexample, and one that fails the check. */
function verdictOn(path: string): Promise<string> {
  const args = [resolve(options.racelab), "explore", path, "--json"];
  return new Promise((done) => {
    execFile(process.execPath, args, { maxBuffer: 2 ** 28 }, (error, json) => {
      const verdict = VERDICTS[Number(error ? (error.code ?? -1) : 0)] ?? "crashed";
      done(
        verdict === "broken" && !new RegExp(`"complaint": ?"${COMPLAINT}"`).test(json)
          ? "failed for another reason"
          : verdict,
      );
    });
  });
}

const tally = new Map<string, number>();
let misses = 0;
mkdirSync(FOLDER, { recursive: true });
try {
  for (let seed = Number(options.from); seed < Number(options.from) + Number(options.programs); seed++) {
    const program = generateProgram(new Dice(seed));
    const path = `${FOLDER}/${seed}.mjs`;
    writeFileSync(path, asModule(program));
    const log = await realBreak(program, seed);
    const verdict = log || options.all ? await verdictOn(path) : "not asked";
    const result = `${log ? "broke" : "never broke"} on Redis; search: ${verdict}`;
    tally.set(result, (tally.get(result) ?? 0) + 1);
    console.log(`${seed}. ${program.parts}: ${result}`);
    if (!log || verdict === "broken") continue;
    misses++;
    console.log([`MISSED ${path}, which broke like this:`, ...log].join("\n    "));
  }
} finally {
  bench.redis.disconnect();
  for (const link of links) link.close();
  await server.kill();
}

console.table(Object.fromEntries([...tally].sort()));
// If nothing broke, nothing was checked.
if (misses > 0 || !tally.has("broke on Redis; search: broken")) process.exitCode = 1;
