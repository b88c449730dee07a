import { expect, test } from "vitest";
import { LOST_DEDUCTION } from "../../../lessons/kit/complaints.ts";
import { LANGUAGES } from "../../text/catalog.ts";
import { parseTrace } from "../file/parse.ts";
import { serialiseTrace } from "../file/save.ts";
import { analyse } from "./analyse.ts";
import { counterexample, randomRuns } from "./fixtures/runs.ts";
import { narrator } from "./narrator.ts";

// A resent script is too rare for the random walks to be sure of one.
const traces = [...(await randomRuns(8)), await counterexample("retry-twice", "plain", { "lost-reply": 1 })];
const nameOf = ({ subject, schedule }) => JSON.stringify([subject.origin, schedule]);

test("whatever the schedule and faults, the ledger ends at the outcome, and is off whenever the check misses money", () => {
  for (const trace of traces.filter(({ ending, subject }) => ending && subject.ledger)) {
    const { actual, due } = analyse(trace).ledger.balances.at(-1);
    expect(actual, nameOf(trace)).toBe(trace.ending.outcome);
    if (trace.ending.complaint === LOST_DEDUCTION) expect(actual, nameOf(trace)).toBeGreaterThan(due);
    if (trace.ending.complaint === undefined) expect(actual, nameOf(trace)).toBeLessThanOrEqual(due);
  }
});

test("every run that fails its check has a cause other than the check itself", () => {
  const failed = traces.filter(({ ending }) => ending?.complaint !== undefined);
  const unexplained = failed.filter((trace) =>
    narrator(trace, "en").summary().startsWith("The check failed"),
  );
  expect(failed.length).toBeGreaterThan(20);
  expect(unexplained.map(nameOf)).toEqual([]);
});

test.each(LANGUAGES)("everything can be said in %s, with no raw token and no gap", (language) => {
  for (const trace of traces) {
    const words = narrator(trace, language);
    const texts = [
      words.headline(),
      words.summary(),
      ...words.story().map(({ text }) => text),
      ...trace.violations.map(words.violation),
      ...trace.events.map(words.event),
    ];
    expect(texts.join("\n"), nameOf(trace)).not.toMatch(/undefined|NaN|[\da-f]{8}-[\da-f]{4}| {2}|^ |“”/m);
  }
});

test("every run survives being saved and opened", () => {
  for (const trace of traces) expect(parseTrace(serialiseTrace(trace))).toEqual(trace);
});
