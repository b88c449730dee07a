import { fileURLToPath } from "node:url";
import * as fc from "fast-check";
import { EXAMPLES, fileOf } from "../examples/catalog.ts";
import { medianMs, racelab, report } from "./harness.ts";
import race from "./unlocked-race.ts";

const OUTCOMES = 10;
const FAST_CHECK_MS = 10_000;

for (const { name, faults } of EXAMPLES) {
  const budget =
    Object.entries(faults)
      .map(([fault, count]) => `${fault}=${count}`)
      .join(",") || "none";
  const times: number[] = [];
  for (const [form, wanted] of [
    ["broken", "broken"],
    ["repaired", "holds"],
  ] as const) {
    const search = () => {
      const { verdict } = JSON.parse(racelab("explore", fileOf(name, form), "--faults", budget, "--json"));
      if (verdict !== wanted) throw new Error(`${name}/${form} came out ${verdict}.`);
    };
    times.push(await medianMs(search, { runs: 3, warmUps: 0 }));
  }
  report({
    name: `examples/${name}`,
    value: Math.max(...times),
    unit: "ms",
    target: { atMost: 2000 },
    method: `racelab explore --faults ${budget}, whole process, median of 3, the slower of broken and repaired`,
  });
}

for (const { name } of EXAMPLES) {
  const times: number[] = [];
  for (const form of ["broken", "repaired"] as const)
    times.push(
      await medianMs(() => racelab("explore", fileOf(name, form), "--json"), { runs: 1, warmUps: 0 }),
    );
  report({
    name: `examples/${name}, every default search`,
    value: Math.max(...times),
    unit: "ms",
    target: { atMost: 3000 },
    method: "racelab explore with no flag, whole process, one run, the slower of broken and repaired",
  });
}

function searchRace(): void {
  const file = fileURLToPath(new URL("unlocked-race.ts", import.meta.url));
  const { outcomes } = JSON.parse(racelab("explore", file, "--faults", "none", "--json"));
  if (outcomes.length !== OUTCOMES) throw new Error(`The search found ${outcomes.length} outcomes.`);
}

report({
  name: "all ten outcomes of the ten-thread unlocked race, given as a file",
  value: await medianMs(searchRace),
  unit: "ms",
  method: "racelab explore --faults none, whole process, median of 5",
});

/** One random schedule of the same `thread`, over a variable: each command runs when the scheduler releases it. */
async function sample(scheduler: fc.Scheduler): Promise<number> {
  let balance = 100 * race.threads;
  const inTurn = <T>(command: () => T) => scheduler.schedule(Promise.resolve()).then(command);
  const redis = {
    get: () => inTurn(() => balance),
    set: (_: string, to: number) => inTurn(() => (balance = to)),
  };
  const threads = Array.from({ length: race.threads }, () => race.thread({ redis } as never));
  await scheduler.waitFor(Promise.all(threads));
  return balance;
}

const seen = new Set<number>();
const began = performance.now();
const { numRuns } = await fc.check(
  fc.asyncProperty(fc.scheduler(), async (scheduler) => seen.add(await sample(scheduler)).size < OUTCOMES),
  { seed: 1, numRuns: Number.POSITIVE_INFINITY, interruptAfterTimeLimit: FAST_CHECK_MS, endOnFailure: true },
);
report({
  name: "outcomes of the same race that fast-check's scheduler reaches",
  value: seen.size,
  unit: `of ${OUTCOMES}`,
  method: `${numRuns} runs in ${Math.round(performance.now() - began)} ms, seed 1, stopping at all ten or ${FAST_CHECK_MS} ms`,
});
