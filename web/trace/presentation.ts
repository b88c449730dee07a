/** A trace made ready to show, and what there is to say about it at each position of the cursor. */
import { type Analysis, analyse } from "../../engine/trace/analysis/analyse.ts";
import { type Finding, isCheck } from "../../engine/trace/analysis/finding.ts";
import { floorBroken } from "../../engine/trace/analysis/headline.ts";
import type { Narrator } from "../../engine/trace/analysis/narrator.ts";
import { countBefore, lastBefore } from "../../engine/trace/analysis/series.ts";
import type { Trace } from "../../engine/trace/trace.ts";
import { beatsOf, type Mark, marksOf } from "./layout/marks.ts";
import type { Say } from "./messages.ts";

export interface Presentation {
  readonly analysis: Analysis;
  readonly words: Narrator;
  readonly t: Say;
  readonly marks: readonly Mark[];
  readonly beats: readonly number[];
  /** The first thing that went wrong, other than the check at the end. */
  readonly firstError: Finding | undefined;
  /** The events that show why the run ended as it did. */
  readonly evidence: readonly number[];
}

export interface CursorState {
  readonly cursor: number;
  /** The latest event that is drawn. */
  readonly current: number | undefined;
  readonly sentence: string;
  /** What the sentence is about, and the events to number beside it. */
  readonly findings: readonly Finding[];
  readonly evidence: readonly number[];
  /** Whether the evidence is that of a failure, and should be pointed out in the code. */
  readonly blames?: boolean;
}

const MOST_EVIDENCE = 6;
const itself = (seq: number) => seq;

/** The events behind some findings, in order. If there are too many, those of the earlier findings are dropped. */
function evidenceOf({ trace }: Analysis, findings: readonly Finding[]): number[] {
  const seqs = findings.flatMap((one) => (isCheck(one) ? [] : [...one.evidence, one.seq]));
  const visible = seqs.filter((seq) => trace.events[seq] && trace.events[seq].kind !== "belief");
  return [...new Set(visible.reverse())].slice(0, MOST_EVIDENCE).sort((a, b) => a - b);
}

export function present(trace: Trace, words: Narrator, t: Say): Presentation {
  const analysis = analyse(trace);
  const marks = marksOf(analysis, words, t);
  return {
    analysis,
    words,
    t,
    marks,
    beats: beatsOf(analysis, marks),
    firstError: analysis.findings.find((one) => one.tone === "bad" && !isCheck(one)),
    evidence: evidenceOf(analysis, analysis.gist),
  };
}

/** The cursor once `count` beats have played. Events that are not beats happen together with the beat before them. */
export const cursorAfter = ({ beats, analysis }: Presentation, count: number) =>
  count <= 0 ? 0 : (beats[count] ?? analysis.trace.events.length);

export const beatsBefore = ({ beats }: Presentation, cursor: number) => countBefore(beats, cursor, itself);

/** The cursor at which an event has just happened. */
export const cursorAt = (presentation: Presentation, seq: number) =>
  Math.max(seq + 1, cursorAfter(presentation, beatsBefore(presentation, seq + 1)));

/** The ledger's figures once `cursor` events have happened, if there is a ledger. */
export function figuresAt({ analysis, words, t }: Presentation, cursor: number) {
  const { ledger } = analysis;
  const balance = ledger && lastBefore(ledger.balances, cursor);
  if (!balance) return undefined;
  const { actual, due } = balance;
  const floor = floorBroken(analysis, balance);
  return {
    name: ledger.key === "balance" ? t("balance") : words.text(ledger.key),
    actual,
    expected: actual === due && floor !== undefined ? `≥ ${floor}` : due,
    wrong: actual !== due || floor !== undefined,
  };
}

export const cutShortText = ({ analysis: { activities }, t }: Presentation) =>
  t("cutShort", { count: activities.filter(({ end }) => !end).length });

/**
 * Chooses what to say at the cursor. At the end that is the run's summary. Earlier it is the finding at this
 * step, or else the last thing that went wrong.
 */
export function stateAt(presentation: Presentation, cursor: number, chosen?: Finding): CursorState {
  const { analysis, words, beats, t } = presentation;
  const { trace, findings, gist } = analysis;
  const current = beats[beatsBefore(presentation, cursor) - 1];
  const picked =
    chosen && cursorAt(presentation, chosen.seq) === cursor && findings.includes(chosen) ? chosen : undefined;
  if (!picked && cursor >= trace.events.length && trace.verdict !== "incomplete") {
    return {
      cursor,
      current,
      sentence: words.summary(),
      findings: gist,
      evidence: presentation.evidence,
      blames: words.tone(cursor) === "bad",
    };
  }
  const count = countBefore(findings, cursor, ({ seq }) => seq);
  const recent = findings.slice(Math.max(0, count - 30), count).filter((one) => !isCheck(one));
  const fresh = recent.filter(({ seq }) => seq >= (current ?? 0));
  const isBad = ({ tone }: Finding) => tone === "bad";
  const one = picked ?? fresh.findLast(isBad) ?? fresh.at(-1) ?? recent.findLast(isBad) ?? recent.at(-1);
  if (!one)
    return { cursor, current, sentence: t(cursor > 0 ? "quiet" : "notStarted"), findings: [], evidence: [] };
  const shown = one.cause ? [one.cause, one] : [one];
  return {
    cursor,
    current,
    sentence: words.explain(one, cursor),
    findings: shown,
    evidence: evidenceOf(analysis, shown),
    blames: picked?.kind === "violation" && picked.facts.violation.property === "error",
  };
}
