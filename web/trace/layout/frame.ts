import type { Scene } from "./scene.ts";

/** A chart's rows, top to bottom: the ruler, the threads that fit, the strips, the balance. In chart units. */
export interface Frame {
  readonly gutter: number;
  readonly lane: number;
  readonly lanesTop: number;
  /** Of the threads in view, and of them all. */
  readonly lanesHeight: number;
  readonly allLanesHeight: number;
  readonly stripsTop: number;
  readonly balanceTop: number;
  readonly height: number;
}

export const RULER_HEIGHT = 22;
export const STRIP_HEIGHT = 28;
export const BALANCE_HEIGHT = 74;

export const gutterFor = (width: number) => (width < 520 ? 54 : 74);

export function frameOf({ analysis, strips }: Scene, width: number, mostLanes: number): Frame {
  const { threads } = analysis.trace.subject;
  const lane = threads <= 3 ? 42 : threads <= 6 ? 32 : 25;
  const lanesHeight = lane * Math.min(threads, mostLanes);
  const stripsTop = RULER_HEIGHT + lanesHeight + 4;
  const balanceTop = stripsTop + STRIP_HEIGHT * strips.length;
  return {
    ...{
      gutter: gutterFor(width),
      lane,
      lanesTop: RULER_HEIGHT,
      lanesHeight,
      allLanesHeight: lane * threads,
    },
    ...{ stripsTop, balanceTop, height: balanceTop + (analysis.ledger ? BALANCE_HEIGHT : 2) },
  };
}
