/** Chooses how long the marks' labels are, so that the chart shows as much as fits its width. */
import type { Mark } from "./marks.ts";
import {
  type Axis,
  fitted,
  inOrder,
  inTime,
  markWidth,
  type Spacing,
  type SpacingInput,
  squeezed,
} from "./spacing.ts";

/**
 * From most to least: "short" keeps only values, "terse" also drops the labels of reads, "bare" drops every
 * label, and "crowd" draws the marks as dots.
 */
export type Detail = "full" | "short" | "terse" | "bare" | "crowd";

export interface View {
  /** In the chart's own pixels. */
  readonly width: number;
  readonly axis: Axis;
  /**
   * "fit" never scrolls, and "labels" keeps full labels. "auto" scrolls rather than drop every label,
   * provided that all the evidence fits in one view.
   */
  readonly zoom: "auto" | "fit" | "labels";
  /** The events of the scripts that have been opened to show their commands. */
  readonly opened: ReadonlySet<number>;
}

const MOST_LANES = 24;
const MOST_MARKS = 900;
const LEAST_PITCH = { full: 13, short: 6, terse: 3, bare: 2 };
/** What to try, in order, when the chart has to scroll: a level of detail, and a pitch in pixels between steps. */
const SCROLLING = {
  auto: [
    ["short", 12],
    ["short", 6],
    ["terse", 3],
  ],
  fit: [],
  labels: [["full", 26]],
} as const;
/** Room beside the evidence for its numbers. */
export const MARGIN = 8;

export const isCrowd = (threads: number, marks: number) => threads > MOST_LANES || marks > MOST_MARKS;

export function textOf(mark: Mark, detail: Detail, opened: ReadonlySet<number>): string {
  if (detail === "bare" || detail === "crowd" || (detail === "terse" && mark.tone === "read")) return "";
  const text = (opened.has(mark.seq) && mark.inside) || (detail === "full" ? mark.label : mark.short);
  const count = mark.attempts?.length ?? 1;
  return count > 1 ? `${text} ×${count}`.trim() : text;
}

export const hasIcon = (mark: Mark, detail: Detail) => !!mark.icon && detail !== "bare" && detail !== "crowd";

/** The marks in `evidence` keep their full labels when the others are shortened. */
export function chooseDetail(
  input: Omit<SpacingInput, "widthOf">,
  { axis, zoom: asked, opened }: View,
  {
    room,
    clock,
    crowd,
    evidence,
  }: { room: number; clock: readonly number[]; crowd: boolean; evidence: ReadonlySet<number> },
): Spacing & { readonly detail: Detail; detailOf(mark: Mark): Detail } {
  const level = (detail: Detail) => {
    const detailOf = (mark: Mark) =>
      detail !== "bare" && !crowd && (evidence.has(mark.seq) || opened.has(mark.seq)) ? "full" : detail;
    const widthOf = (mark: Mark) =>
      markWidth(textOf(mark, detailOf(mark), opened), hasIcon(mark, detailOf(mark)));
    const widths = new Map(crowd ? [] : [...input.marks.values()].map((mark) => [mark, widthOf(mark)]));
    return { detail, detailOf, input: { ...input, widthOf: (mark: Mark) => widths.get(mark) ?? 0 } };
  };
  const plain = level(crowd ? "crowd" : "bare");
  if (axis === "time") return { ...plain, ...inTime(plain.input, clock, room) };
  if (crowd) return { ...plain, ...squeezed(plain.input, room) };

  const zoom = asked === "auto" && evidence.size === 0 ? "fit" : asked;
  const tried = {
    auto: ["full", "short", "terse"],
    fit: ["full", "short", "terse", "bare"],
    labels: ["full"],
  } as const;
  for (const detail of tried[zoom]) {
    const candidate = level(detail);
    const spacing = fitted(candidate.input, room, LEAST_PITCH[detail]);
    if (spacing) return { ...candidate, ...spacing };
  }
  for (const [detail, pitch] of SCROLLING[zoom]) {
    const candidate = level(detail);
    const spacing = inOrder(candidate.input, pitch);
    if (zoom === "labels" || spanOf(evidence, candidate.input, spacing) <= room - 2 * MARGIN)
      return { ...candidate, ...spacing };
  }
  return { ...plain, ...squeezed(plain.input, room) };
}

/** From the left edge of the first of some events to the right edge of the last. */
function spanOf(
  seqs: ReadonlySet<number>,
  { marks, widthOf }: SpacingInput,
  { xs, centres }: Spacing,
): number {
  const edges = [...seqs].flatMap((seq) => {
    const mark = marks.get(seq);
    const [x, half] = [centres.get(seq) ?? xs[seq] ?? 0, mark ? widthOf(mark) / 2 : 0];
    return [x - half, x + half];
  });
  return Math.max(...edges) - Math.min(...edges);
}
