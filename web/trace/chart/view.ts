import type { Narrator } from "../../../engine/trace/analysis/narrator.ts";
import type { Frame } from "../layout/frame.ts";
import type { Say } from "../layout/marks.ts";
import type { Scene } from "../layout/scene.ts";

/** What every layer of the chart draws from. */
export interface View {
  readonly scene: Scene;
  readonly frame: Frame;
  readonly words: Narrator;
  readonly t: Say;
  readonly cursor: number;
  /** The event whose findings are drawn in full. */
  readonly focus: number | undefined;
  /** How far the bands have been drawn. */
  readonly edge: number;
  /** The part in view: `left` to `right` on the axis, and the threads from `top` down. */
  readonly left: number;
  readonly right: number;
  readonly top: number;
}

/** The middle of a thread's lane. */
export const laneY = ({ frame, top }: View, lane: number) => frame.lanesTop + (lane + 0.5) * frame.lane - top;

export function lanesInView({ frame, top, scene }: View): number[] {
  const first = Math.floor(top / frame.lane);
  const last = Math.min(
    scene.analysis.trace.subject.threads,
    Math.ceil((top + frame.lanesHeight) / frame.lane),
  );
  return Array.from({ length: Math.max(0, last - first) }, (_, index) => first + index);
}

export const colourOf = (thread: number | undefined) => ({
  color: thread === undefined ? "var(--muted)" : `var(--thread-${thread % 10})`,
});

/** Where something that ends at event `seq`, if it has ended by the cursor, is drawn up to. */
export const drawnTo = ({ scene, cursor, edge }: View, seq: number | undefined) =>
  seq !== undefined && seq < cursor ? scene.xOf(seq) : edge;
