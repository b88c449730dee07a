import type { Drawing, Frame } from "./frame.ts";
import { textWidth } from "./spacing.ts";

export const AXIS_HEIGHT = 20;
const Y = 8;

/** Formats a duration with about three digits. */
export const milliseconds = (ms: number) =>
  `${ms >= 100 ? Math.round(ms) : Number(ms.toFixed(ms >= 10 ? 1 : 2))} ms`;

/**
 * Draws the axis for evenly spaced steps. It has no scale, only labels where time passed, a node had a
 * fault, or two threads held one lock.
 */
export function drawOrderAxis(
  drawing: Drawing,
  frame: Frame,
  timeGaps: ReadonlyMap<number, number>,
  bottom: number,
  overlap: number | undefined,
) {
  const { analysis, xOf, left, right, t } = frame;
  const taken: [number, number][] = [];
  const label = (style: string, centre: number, text: string) => {
    const width = textWidth(text);
    const from = Math.max(left, Math.min(centre - width / 2, right - width));
    if (taken.some(([start, end]) => from < end + 6 && from + width > start - 6)) return;
    taken.push([from, from + width]);
    drawing.text(style, from, Y, text);
  };
  for (const event of analysis.trace.events) {
    if (event.kind !== "node-down" && event.kind !== "failover" && event.kind !== "clock-jump") continue;
    drawing.line("strike", [xOf(event.seq), AXIS_HEIGHT - 4], [xOf(event.seq), bottom]);
    label("warning", xOf(event.seq), frame.words.event(event));
  }
  if (overlap !== undefined) label("alarm", overlap, t("bothInside"));
  for (const [seq, ms] of timeGaps) {
    drawing.box("time-gap", xOf(seq - 1), AXIS_HEIGHT - 4, xOf(seq), AXIS_HEIGHT - 2);
    label("faint", (xOf(seq - 1) + xOf(seq)) / 2, `+${milliseconds(ms)}`);
  }
  label("faint", left, t("orderAxis"));
}

export function drawTimeAxis(
  drawing: Drawing,
  { analysis, xOf }: Frame,
  origin: number,
  bottom: number,
): void {
  const duration = analysis.clock.at(-1) ?? 0;
  const length = xOf(analysis.clock.length - 1) - origin;
  const rough = (duration || 1) / Math.max(1, length / 110);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  for (let index = 0; index * step <= duration && index < 100; index++) {
    const x = origin + ((index * step) / (duration || 1)) * length;
    drawing.line("rule", [x, Y - 5], [x, bottom]);
    if (index === 0 || x + 50 < origin + length) drawing.text("faint", x + 4, Y, milliseconds(index * step));
  }
}
