/** What the view says at each position of the cursor, against figures worked out again from the raw events. */
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { begin } from "../../engine/playback/position.ts";
import { isFault } from "../../engine/schedule/faults.ts";
import { translator } from "../../engine/text/catalog.ts";
import { lessonProgram } from "../../engine/trace/analysis/fixtures/runs.ts";
import { narrator } from "../../engine/trace/analysis/narrator.ts";
import { lessons } from "../../lessons/catalog.ts";
import { rigFor } from "../../live/fixtures/rig.ts";
import { raceLesson } from "../../live/race/race-lesson.ts";
import { layOut } from "./layout/scene.ts";
import { messages } from "./messages.ts";
import { cursorAt, figuresAt, present, stateAt } from "./presentation.ts";

const seed = Number(process.env.RACELAB_SEED ?? 1);
const scale = Number(process.env.RACELAB_RUNS ?? 1);

const shown = (trace) => present(trace, narrator(trace, "en"), translator(messages, "en"));
const valueWritten = (event, key) => event.writes?.find((write) => write.key === key)?.value?.value;

/** Each thread's write after another's that it had not read. A resent write has read nothing new. */
function staleWrites({ events, subject: { ledger } }) {
  const [lastSeen, hasWritten, stale] = [new Map(), new Set(), []];
  let lastChange = -1;
  for (const event of events) {
    if (event.reads?.includes(ledger.key) && !event.replyLost) lastSeen.set(event.thread, event.seq);
    if (valueWritten(event, ledger.key) === undefined) continue;
    const blind = (event.inner ?? [event]).some(
      ({ command }) => /^set$/i.test(command[0]) && command[1] === ledger.key,
    );
    const isStale = blind && lastSeen.get(event.thread) < lastChange;
    if (isStale) stale.push(event.seq);
    if (isStale || !blind || !hasWritten.has(event.thread)) {
      lastChange = event.seq;
      lastSeen.set(event.thread, event.seq);
    }
    hasWritten.add(event.thread);
  }
  return stale;
}

/** The balance, and the least and the most deductions that may be expected, after some events. */
function byHand({ initial, events, subject: { ledger } }, cursor) {
  const past = events.slice(0, cursor);
  const start = Number(initial.find(({ key }) => key === ledger.key).value.value);
  const writes = past.filter((event) => valueWritten(event, ledger.key) !== undefined);
  const ends = new Map(past.filter(({ kind }) => kind === "end").map((end) => [end.thread, end]));
  const writers = [...new Set(writes.map(({ thread }) => thread))];
  const paid = [...ends.values()].filter(
    ({ status, value }) => status === "returned" && value === ledger.counted,
  );
  const least = paid.length + writers.filter((thread) => !ends.has(thread)).length;
  const most =
    least + writers.filter((thread) => ends.has(thread) && ends.get(thread).status !== "returned").length;
  return {
    start,
    least,
    most,
    balance: writes.length > 0 ? Number(valueWritten(writes.at(-1), ledger.key)) : start,
  };
}

function expectAgreement(trace, seen) {
  const presentation = shown(trace);
  const { words, analysis, firstError } = presentation;
  const { amount } = trace.subject.ledger;
  const { marks } = layOut(presentation, { width: 840, axis: "order", zoom: "auto", opened: new Set() });
  const gaps = [];
  for (let cursor = 0; cursor <= trace.events.length; cursor++) {
    const { start, least, most, balance } = byHand(trace, cursor);
    const expected = Math.min(Math.max(balance, start - most * amount), start - least * amount);
    const missing = (balance - expected) / amount;
    const [headline, figures] = [words.headline(cursor), figuresAt(presentation, cursor)];
    const where = `${headline} at ${cursor}`;
    gaps.push(missing);
    expect(figures.actual, where).toBe(balance);
    if (figures.expected !== "≥ 0") expect(figures.expected, where).toBe(expected);
    if (figures.wrong) expect(words.tone(cursor), where).toBe("bad");
    if (missing > 0)
      expect(headline).toMatch(new RegExp(`^${missing} (of \\d+ )?deductions? (lost|reported)`));
    else if (missing < 0)
      expect(headline).toMatch(missing === -1 ? "Charged twice" : `${-missing} deductions too`);
    else expect(headline).not.toMatch(/deductions? (lost|reported|too)|twice|than expected/i);
    const told = analysis.findings
      .filter(({ seq }) => seq < cursor)
      .reduce((sum, one) => sum + (one.amount ?? 0), 0);
    expect(told, where).toBe(balance - expected);
    seen.add(Math.sign(missing));
  }

  const stale = staleWrites(trace);
  // A write over a resent one may erase nothing, so in such runs only writes that widen the gap must be red.
  const resends = trace.events.some(({ replyLost }) => replyLost);
  for (const seq of stale.filter((seq) => gaps[seq + 1] > (resends ? Math.max(gaps[seq], 0) : 0))) {
    expect(marks.get(seq).tone, `the write at ${seq}`).toBe("bad");
    expect(stateAt(presentation, seq + 1).findings.map(({ kind }) => kind)).toContain("lost-update");
  }
  for (const one of analysis.findings.filter(({ kind }) => kind === "lost-update"))
    expect(stale).toContain(one.seq);

  // Only a broken rule or a stolen lock can come before the first wrong figure.
  const firstWrong = gaps.findIndex((gap) => gap !== 0) - 1;
  if (firstWrong < 0) return;
  if (["violation", "lock-lost", "below-floor", "stale-check", "endless-key"].includes(firstError.kind))
    expect(firstError.seq).toBeLessThanOrEqual(firstWrong);
  else {
    expect(firstError.seq).toBe(firstWrong);
    expect(stateAt(presentation, cursorAt(presentation, firstWrong), firstError).sentence).toBe(
      words.explain(firstError),
    );
  }
}

/** A run in which a random thread moves each time, as under heavy jitter. About one move in six may be a fault. */
async function jittered(start, choices, withFaults) {
  let position = start;
  for (const choice of choices) {
    const moves = position.moves.filter(({ kind }) => isFault(kind) === (withFaults && choice % 6 === 0));
    if (moves.length > 0) position = await position.play(moves[Math.floor(choice / 6) % moves.length]);
  }
  let turn = 0;
  return [position.trace, (await position.finish(() => choices[turn++ % choices.length] / 10_000)).trace];
}

test("in every lesson with a ledger, the view agrees with the run at every step", {
  timeout: 120_000 * scale,
}, async () => {
  const seen = new Set();
  const choices = fc.array(fc.noBias(fc.nat(9999)), { minLength: 24, maxLength: 24 });
  const variants = lessons.flatMap(({ id, variants }) => variants.map(({ name }) => [id, name]));
  for (const [index, [id, name]] of variants.entries()) {
    const program = await lessonProgram(id, name, id === "unlocked" ? 8 : 4);
    if (!program.subject.ledger) continue;
    const start = await begin(program);
    const numRuns = (["unlocked", "lua-atomic"].includes(id) ? 24 : 2) * scale;
    for (const [run, walk] of fc.sample(choices, { seed: seed + index, numRuns }).entries()) {
      const [partial, whole] = await jittered(start, walk, run % 2 === 1);
      try {
        expectAgreement(whole, seen);
        // Nothing depends on hindsight: Step, which knows only the events so far, says the same.
        const cursor = partial.events.length;
        if (cursor < whole.events.length)
          expect(shown(partial).words.headline()).toBe(shown(whole).words.headline(cursor));
      } catch (error) {
        throw new Error(`${id}, ${name}: ${JSON.stringify(whole.schedule)}`, { cause: error });
      }
    }
  }
  expect([...seen].sort()).toEqual([-1, 0, 1]);
});

describe("on redis-server", () => {
  const rig = rigFor(undefined);

  test.each([
    ["unlocked", {}],
    ["unlocked", { balance: 300, amount: 70 }],
    ["set-nx-lock", { lease: 2 }],
  ])("the view agrees with live races of %s with jitter and %o", async (lesson, params) => {
    for (let run = 0; run < 4 * scale; run++) {
      const { trace } = await raceLesson(rig.runner, { lesson, params, threads: 10, jitter: 5 });
      expectAgreement(trace, new Set());
    }
  });
});
