import type { Analysis } from "../../../engine/trace/analysis/analyse.ts";
import type { Narrator } from "../../../engine/trace/analysis/narrator.ts";
import type { Say } from "../messages.ts";

/** What every part of the drawing is laid out against. */
export interface Frame {
  readonly analysis: Analysis;
  readonly words: Narrator;
  readonly t: Say;
  /** The x of an event. `undefined`, such as the end of an open interval, gives the right edge. */
  xOf(seq: number | undefined): number;
  /** The middle of a thread's lane. */
  yOf(thread: number): number;
  readonly left: number;
  readonly right: number;
  readonly laneHeight: number;
}

/** `style` names a rule in chart.css. */
export interface Shape {
  readonly style: string;
  readonly path: string;
}

export interface Caption {
  readonly style: string;
  readonly x: number;
  readonly y: number;
  readonly text: string;
}

/** Outlines and captions. All outlines of one style become one path, so a thousand lanes cost what ten do. */
export class Drawing {
  private readonly paths = new Map<string, Set<string>>();
  readonly captions: Caption[] = [];

  path(style: string, path: string): void {
    this.paths.set(style, (this.paths.get(style) ?? new Set()).add(path));
  }

  box(style: string, left: number, top: number, right: number, bottom: number): void {
    this.path(
      style,
      `M${point(left, top)}H${round(Math.max(right, left + 0.5))}V${round(bottom)}H${round(left)}z`,
    );
  }

  line(style: string, ...points: readonly (readonly [number, number])[]): void {
    this.path(style, `M${points.map(([x, y]) => point(x, y)).join(" ")}`);
  }

  text(style: string, x: number, y: number, text: string): void {
    this.captions.push({ style, x, y, text });
  }

  get shapes(): Shape[] {
    return [...this.paths].map(([style, paths]) => ({ style, path: [...paths].join("") }));
  }
}

const round = (value: number) => Math.round(value * 2) / 2;

export const point = (x: number, y: number) => `${round(x)},${round(y)}`;
