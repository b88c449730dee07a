/**
 * Gives every event an x. In Redis's order, each mark's centre lies to the right of the one before it, but
 * marks on different lanes may overlap: that is what lets twenty labelled commands fit across one screen.
 */
import type { Analysis } from "../../../engine/trace/analysis/analyse.ts";
import type { Mark } from "./marks.ts";

export type Axis = "order" | "time";

const GAP = 3;
export const ICON = 12;
export const BARE = 6;
const PADDING = 4;
const WIDEST_PITCH = 110;
/** The width of a gap in time, as a multiple of the pitch between steps. */
const TIME_GAP = 2.2;
const WIDEST_TIME_GAP = 96;

/** Estimates the width of text in the chart's 11px monospace font, in which a Chinese character is 11px wide. */
export const textWidth = (text: string) =>
  [...text].reduce((sum, one) => sum + (one > "\u2e7f" ? 11 : 6.65), 0);

export function markWidth(label: string, icon: boolean): number {
  return label || icon ? textWidth(label) + (icon ? ICON + (label ? 2 : -2) : 0) + 2 * PADDING : BARE;
}

/** Finds the beats that come after a long gap in time, with the length of each gap in milliseconds. */
export function timeGapsOf({ trace, clock }: Analysis, beats: readonly number[]): Map<number, number> {
  const long = Math.max(25, (clock.at(-1) ?? 0) / 40);
  const timeGaps = new Map<number, number>();
  for (const [index, seq] of beats.entries()) {
    const passed = (clock[seq] ?? 0) - (clock[beats[index - 1] ?? seq] ?? 0);
    if (passed >= long || (passed > 0 && trace.events[seq]?.kind === "tick")) timeGaps.set(seq, passed);
  }
  return timeGaps;
}

export interface SpacingInput {
  readonly events: number;
  readonly marks: ReadonlyMap<number, Mark>;
  readonly beats: ReadonlySet<number>;
  readonly timeGaps: ReadonlyMap<number, number>;
  readonly widthOf: (mark: Mark) => number;
}

export interface Spacing {
  /** The x of each event. */
  readonly xs: number[];
  /** The x of each mark's centre. It equals the event's x, except for an aside. */
  readonly centres: Map<number, number>;
  readonly width: number;
}

/** Places each event at the x that `wanted` gives, or further right if an earlier mark on its lane is in the way. */
function pack(input: SpacingInput, gap: number, wanted: (seq: number, x: number) => number): Spacing {
  const xs: number[] = [];
  const centres = new Map<number, number>();
  const laneEnds: number[] = [];
  let x = 0;
  let width = 0;
  for (let seq = 0; seq < input.events; seq++) {
    x = wanted(seq, x);
    const mark = input.marks.get(seq);
    if (mark) {
      const half = input.widthOf(mark) / 2;
      const free = (laneEnds[mark.thread] ?? 0) + gap;
      const centre = Math.max(mark.aside ? 0 : x, free + half);
      if (!mark.aside) x = centre;
      centres.set(seq, centre);
      laneEnds[mark.thread] = centre + half;
      width = Math.max(width, centre + half);
    }
    xs.push(x);
  }
  return { xs, centres, width: Math.max(width, x) };
}

export function inOrder(input: SpacingInput, pitch: number, gap = GAP): Spacing {
  const timeGap = Math.min(WIDEST_TIME_GAP, pitch * TIME_GAP);
  return pack(
    input,
    gap,
    (seq, x) => x + (input.timeGaps.has(seq) ? timeGap : input.beats.has(seq) && x > 0 ? pitch : 0),
  );
}

/**
 * Spaces the events at the widest pitch that fits `room`, found by bisection. It is undefined if even
 * `least` is too wide.
 */
export function fitted(input: SpacingInput, room: number, least: number): Spacing | undefined {
  if (input.beats.size * least > room * 2 || inOrder(input, least).width > room) return undefined;
  let [low, high] = [least, WIDEST_PITCH];
  while (high - low > 0.2) {
    const middle = (low + high) / 2;
    if (inOrder(input, middle).width > room) high = middle;
    else low = middle;
  }
  return inOrder(input, low);
}

/** Spaces the events evenly across `room`, even if their marks then overlap. */
export function squeezed(input: SpacingInput, room: number): Spacing {
  const { xs, centres, width } = inOrder({ ...input, widthOf: () => 1 }, 1, 0);
  const scale = (x: number) => BARE + (x / Math.max(width, 1)) * (room - 2 * BARE);
  return {
    xs: xs.map(scale),
    centres: new Map([...centres].map(([seq, x]) => [seq, scale(x)])),
    width: room,
  };
}

/** Places the events by their time, so commands at the same moment lie on top of one another. */
export function inTime(input: SpacingInput, clock: readonly number[], room: number): Spacing {
  const duration = clock.at(-1) || 1;
  const xs = clock.map((at) => BARE + (at / duration) * (room - 2 * BARE));
  return { xs, centres: new Map([...input.marks.keys()].map((seq) => [seq, xs[seq] ?? 0])), width: room };
}
