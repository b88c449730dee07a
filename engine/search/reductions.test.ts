import fc from "fast-check";
import { expect, test } from "vitest";
import { explore } from "./explore.ts";
import { enumerate } from "./fixtures/naive.ts";
import { programOf } from "./fixtures/programs.ts";
import { recipes, scenarioOf } from "./fixtures/random-scenario.ts";

const seed = Number(process.env.RACELAB_SEED ?? 1);
const scale = Number(process.env.RACELAB_RUNS ?? 1);

const answerOf = (report) => ({
  outcomes: Object.fromEntries(
    report.outcomes.map(({ value, schedules, right, wrong }) => [
      JSON.stringify(value),
      [schedules, right ? right.schedules : "0", wrong ? wrong.schedules : "0"],
    ]),
  ),
  broken: [...report.violations, ...report.observations].map(({ property }) => property).sort(),
});

test("the reduced search agrees with walking every schedule", { timeout: 120_000 * scale }, async () => {
  const agrees = fc.asyncProperty(recipes, async (recipe) => {
    const program = programOf(scenarioOf(recipe));
    const report = await explore(program, {
      faults: recipe.faults,
      maxDelay: Infinity,
      reductions: { latePauses: false },
      limits: { states: 1500 },
    });
    fc.pre(report.schedules !== null && Number(report.schedules) < Math.max(800, 300 * scale));
    const { outcomes, broken } = await enumerate(program, report.bounds);
    expect(answerOf(report)).toEqual({ outcomes, broken });
  });
  const examples = [[{ threads: 2, pieces: ["lockForEver", "clock", "get"], faults: { pause: 2 } }]];
  await fc.assert(agrees, { seed, numRuns: 60 * scale, examples });
});

test("switching off any one reduction changes no answer", { timeout: 120_000 * scale }, async () => {
  const unchanged = fc.asyncProperty(recipes, async (recipe) => {
    const search = (reductions, states) =>
      explore(programOf(scenarioOf(recipe)), {
        faults: recipe.faults,
        maxDelay: Infinity,
        reductions,
        limits: { states },
      });
    const reduced = await search({}, 800 * scale);
    fc.pre(!reduced.stoppedBy);
    for (const reduction of ["symmetry", "tokenRenaming", "relativeTime", "memo"]) {
      expect(answerOf(await search({ [reduction]: false })), reduction).toEqual(answerOf(reduced));
    }
    const everyPause = answerOf(await search({ latePauses: false }));
    expect(everyPause.broken).toEqual(answerOf(reduced).broken);
    expect(Object.keys(everyPause.outcomes)).toEqual(Object.keys(answerOf(reduced).outcomes));
  });
  const examples = [
    [{ threads: 2, pieces: ["clock", "lockOrGiveUp", "release"], faults: { pause: 1 } }],
    [{ threads: 2, pieces: ["optimistic", "lockForEver", "get"], faults: { crash: 1, pause: 1 } }],
  ];
  await fc.assert(unchanged, { seed, numRuns: 60 * scale, examples });
});
