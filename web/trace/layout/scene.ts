import { isCheck } from "../../../engine/trace/analysis/finding.ts";
import { threadName } from "../../../engine/trace/analysis/spelling.ts";
import type { Presentation } from "../presentation.ts";
import { AXIS_HEIGHT, drawOrderAxis, drawTimeAxis } from "./axis.ts";
import { drawBalance } from "./balance.ts";
import { chooseDetail, type Detail, hasIcon, isCrowd, textOf, type View } from "./detail.ts";
import { Drawing, type Frame } from "./frame.ts";
import { drawIntervals, drawLinks, drawOverlap } from "./intervals.ts";
import { drawLockLanes, lockLanesOf, tenureEndsOf } from "./lock-lanes.ts";
import type { Mark } from "./marks.ts";
import { BARE, markWidth, textWidth, timeGapsOf } from "./spacing.ts";

export interface Placed extends Mark {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  readonly text: string;
}

export interface Scene {
  readonly frame: Frame;
  readonly width: number;
  readonly height: number;
  readonly detail: Detail;
  /** Everything that is drawn behind the marks. At the "crowd" level of detail it holds the marks too. */
  readonly backdrop: Drawing;
  /** The lanes' names, which stay put while the rest scrolls. */
  readonly names: Drawing;
  readonly marks: ReadonlyMap<number, Placed>;
  /** The y of each event that ends a tenure. It places the number on evidence that has no mark, such as an expiry. */
  readonly tenureEnds: ReadonlyMap<number, number>;
}

const CROWD_HEIGHT = 250;
const TALLEST_MARK = 22;
const NAME_SPACING = 15;

const laneHeightFor = (threads: number) => (threads <= 4 ? 38 : threads <= 6 ? 30 : threads <= 12 ? 24 : 20);

/** The whole chart, apart from what moves with the cursor. */
export function layOut({ analysis, words, t, marks, beats, evidence }: Presentation, view: View): Scene {
  const { trace, ledger, findings, clock } = analysis;
  const { threads } = trace.subject;
  const crowd = isCrowd(threads, marks.length);
  const laneHeight = isCrowd(threads, 0) ? CROWD_HEIGHT / threads : laneHeightFor(threads);
  const lanes = lockLanesOf({ analysis, words, t });
  const titles = [threadName(threads - 1), ledger?.key.slice(0, 10) ?? "", ...lanes.map(({ name }) => name)];
  const left = Math.max(...titles.map(textWidth)) + 10;

  // An expiry that follows a tick of the clock is drawn at the same x as that tick.
  const takesRoom = (seq: number) =>
    trace.events[seq]?.kind !== "expiry" || "thread" in (trace.events[seq - 1] ?? {});
  const bySeq = new Map(marks.map((mark) => [mark.seq, mark]));
  const timeGaps = timeGapsOf(analysis, beats);
  const input = {
    events: trace.events.length,
    marks: bySeq,
    beats: new Set(beats.filter(takesRoom)),
    timeGaps,
  };
  const room = view.width - left - 4;
  const spacing = chooseDetail(input, view, { room, clock, crowd, evidence: new Set(evidence) });
  const right = left + Math.max(room, spacing.width);
  const xOf = (seq: number | undefined) => (seq === undefined ? right : left + (spacing.xs[seq] ?? 0));
  const yOf = (thread: number) => AXIS_HEIGHT + (thread + 0.5) * laneHeight;
  const frame = { analysis, words, t, xOf, yOf, left, right, laneHeight };

  const faulty = new Set(findings.filter((one) => one.tone === "bad" && !isCheck(one)).map(({ seq }) => seq));
  // A crash can be where a key is left without a TTL, but it is still drawn as the fault that it is.
  const isCrash = ({ seq, tone }: Mark) => tone === "fault" && trace.events[seq]?.kind === "end";
  const placed = new Map<number, Placed>();
  for (const mark of marks) {
    const detail = spacing.detailOf(mark);
    const text = textOf(mark, detail, view.opened);
    if (mark.aside && !text) continue;
    placed.set(mark.seq, {
      ...mark,
      text,
      tone: faulty.has(mark.seq) && !isCrash(mark) ? "bad" : mark.tone,
      icon: hasIcon(mark, detail) ? mark.icon : undefined,
      x: left + (spacing.centres.get(mark.seq) ?? 0),
      y: yOf(mark.thread),
      width: crowd ? BARE / 2 : markWidth(text, hasIcon(mark, detail)),
      height: Math.max(2, Math.min(TALLEST_MARK, laneHeight - 6)),
    });
  }

  const [backdrop, names] = [new Drawing(), new Drawing()];
  const locate = (seq: number | undefined) => placed.get(seq ?? -1);
  const every = Math.ceil(NAME_SPACING / laneHeight);
  for (let thread = threads - 1; thread >= 0; thread -= every > 1 ? Math.ceil(threads / 10) : 1) {
    names.text("lane-name thread-name", left - 8, yOf(thread), threadName(thread));
    if (every === 1 && thread % 2) backdrop.box("stripe", left, yOf(thread - 0.5), right, yOf(thread + 0.5));
  }
  const lanesTop = yOf(threads - 0.5) + 4;
  let bottom = drawLockLanes(backdrop, names, frame, lanes, lanesTop);
  if (ledger) bottom = drawBalance(backdrop, names, frame, ledger, bottom);
  const overlap = drawOverlap(backdrop, frame);
  if (view.axis === "time") drawTimeAxis(backdrop, frame, left + BARE, bottom);
  else drawOrderAxis(backdrop, frame, timeGaps, bottom, overlap);
  drawIntervals(backdrop, frame, locate);

  if (crowd) {
    for (const { tone, x, y, width, height } of placed.values()) {
      backdrop.box(`dot tone-${tone}`, x - width / 2, y - height / 2, x + width / 2, y + height / 2);
    }
  } else for (const one of findings) drawLinks(backdrop, one, locate, false);
  return {
    frame,
    width: right + 4,
    height: bottom + 2,
    detail: spacing.detail,
    backdrop,
    names,
    marks: placed,
    tenureEnds: tenureEndsOf(lanes, lanesTop),
  };
}
