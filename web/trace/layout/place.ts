/** Where marks go along the axis. A mark's left edge is its moment. */
import type { Mark } from "./marks.ts";

/** Redis's order with room for every label; the same squeezed into view; or time. */
export type Axis = "order" | "whole" | "time";

export interface Placed extends Mark {
  readonly x: number;
  readonly width: number;
  /** Whether the label fits. */
  readonly labelled: boolean;
}

export interface Placement {
  readonly marks: readonly Placed[];
  readonly width: number;
}

export const LEFT = 10;
/** Room after the last mark for what its thread returned. */
const RIGHT = 52;
const GAP = 5;
const STEPS = { least: 14, most: 110 };
const LEAST_WIDTH = 3;
/** Of the chart's monospaced type; a Chinese character takes two. */
const CHARACTER = 6.7;

export const textWidth = (text: string) => CHARACTER * text.replace(/[\u2e80-\uffef]/g, "xx").length;

/** Leaves room for a cross on a mark at fault, and for a count on one that is folded. */
const fullWidth = ({ label, seqs, seq }: Mark, atFault: ReadonlySet<number>) =>
  12 + textWidth(label + (seqs.length > 1 ? ` ×${seqs.length}` : "") + (atFault.has(seq) ? " x" : ""));

/** Each mark is at least `step` after the one before, and clear of the last one in its own lane. */
function inOrder(
  marks: readonly Mark[],
  widths: readonly number[],
  step: number,
): { xs: number[]; end: number } {
  const free = new Map<number, number>();
  let x = LEFT - step;
  let end = LEFT;
  const xs = marks.map(({ lane }, index) => {
    x = Math.max(x + step, free.get(lane) ?? 0);
    free.set(lane, x + (widths[index] ?? 0) + GAP);
    end = Math.max(end, x + (widths[index] ?? 0));
    return x;
  });
  return { xs, end: end + RIGHT };
}

export function place(
  marks: readonly Mark[],
  atFault: ReadonlySet<number>,
  clock: readonly number[],
  axis: Axis,
  room: number,
): Placement {
  const widths = marks.map((mark) => fullWidth(mark, atFault));
  const tight = inOrder(marks, widths, STEPS.least);
  const labelledAt = (xs: number[]) =>
    marks.map((mark, i) => ({ ...mark, x: xs[i] ?? 0, width: widths[i] ?? 0, labelled: true }));
  if (axis === "order" && tight.end > room) return { marks: labelledAt(tight.xs), width: tight.end };
  if (axis !== "time" && tight.end <= room) {
    let step = STEPS.most;
    while (step > STEPS.least && inOrder(marks, widths, step).end > room) step -= 2;
    return { marks: labelledAt(inOrder(marks, widths, step).xs), width: room };
  }

  const span = Math.max(1, room - LEFT - RIGHT - 24);
  const share = ({ seq }: Mark, index: number) =>
    axis === "time" ? (clock[seq] ?? 0) / (clock.at(-1) || 1) : index / Math.max(1, marks.length - 1);
  const nextInLane = new Map<number, number>();
  const placed: Placed[] = [];
  for (let index = marks.length - 1; index >= 0; index--) {
    const mark = marks[index] as Mark;
    const x = LEFT + span * share(mark, index);
    const free = (nextInLane.get(mark.lane) ?? room - RIGHT + 16) - x - 1.5;
    const labelled = free >= (widths[index] ?? 0);
    nextInLane.set(mark.lane, x);
    placed.push({
      ...mark,
      x,
      labelled,
      width: labelled ? (widths[index] ?? 0) : Math.max(LEAST_WIDTH, Math.min(free, 34)),
    });
  }
  return { marks: placed.reverse(), width: room };
}
