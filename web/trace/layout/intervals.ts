/** What lies behind the marks on the threads' lanes: beliefs, waits, pauses, and the links between events. */
import { type Interval, tenureAt } from "../../../engine/trace/analysis/activity.ts";
import type { Finding } from "../../../engine/trace/analysis/finding.ts";
import { intervalsAt } from "../../../engine/trace/analysis/lock-findings.ts";
import { lastBefore } from "../../../engine/trace/analysis/series.ts";
import { threadName } from "../../../engine/trace/analysis/spelling.ts";
import { lockId } from "../../../engine/trace/ownership.ts";
import { type Drawing, type Frame, point } from "./frame.ts";
import { textWidth } from "./spacing.ts";

/** Where a mark lies, or undefined for an event without one. */
export type Locate = (
  seq: number | undefined,
) => { x: number; y: number; width: number; height: number } | undefined;

export function drawIntervals(drawing: Drawing, frame: Frame, locate: Locate): void {
  const { analysis, xOf, yOf, laneHeight } = frame;
  const half = laneHeight / 2 - (laneHeight > 8 ? 0.5 : 0);
  for (const [thread, { intervals, events, end }] of analysis.activities.entries()) {
    const y = yOf(thread);
    const drawn = laneHeight > 8 ? events.flatMap(({ seq }) => locate(seq)?.x ?? []) : [];
    if (drawn[0] && !intervals.some(({ kind }) => kind === "waiting"))
      drawing.line("life", [drawn[0], y], [end ? (drawn.at(-1) ?? 0) : frame.right, y]);
    for (const interval of intervals) {
      const { kind, seq, until, mistakenFrom } = interval;
      const [from, to] = [xOf(seq), xOf(until)];
      if (kind === "holding")
        drawing.box("holding", from, y - half, mistakenFrom === undefined ? to : xOf(mistakenFrom), y + half);
      if (mistakenFrom !== undefined) drawing.box("mistaken", xOf(mistakenFrom), y - half, to, y + half);
      if (kind === "paused") drawing.box("paused", from, y - half / 3, to, y + half / 3);
      if (kind === "waiting") drawWait(drawing, frame, interval, locate);
    }
  }
}

function drawWait(
  drawing: Drawing,
  frame: Frame,
  { thread, node, key, seq, until }: Interval,
  locate: Locate,
): void {
  const { analysis, xOf, yOf, laneHeight, t } = frame;
  const y = yOf(thread);
  const from = xOf(seq) + (locate(seq)?.width ?? 60) / 2 + 4;
  const to = xOf(until) - ((locate(until) ?? locate(until && until - 1))?.width ?? 30) / 2;
  if (laneHeight < 16) {
    drawing.line("queue", [xOf(seq), y], [xOf(until), y]);
    return;
  }
  // The label names the holder only if the lock never changes hands during the wait, or the thread waits for
  // itself.
  const owner = tenureAt(analysis.tenures, node, key, seq + 1);
  const latest = lastBefore(analysis.tenures.get(lockId(node, key)) ?? [], until ?? Number.POSITIVE_INFINITY);
  const holder = owner && (owner.thread === thread || owner === latest) ? owner.thread : undefined;
  const named =
    holder === undefined
      ? []
      : [t("waitsFor", { holder: holder === thread ? "itself" : threadName(holder) })];
  const text = [...named, t("waits")].find((one) => from + textWidth(one) < to) ?? "";
  if (text) drawing.text("faint", from, y, text);
  if (from + textWidth(text) + 4 < to) drawing.line("waiting", [from + textWidth(text) + 4, y], [to, y]);
}

/** Frames the time for which two threads were inside one lock, and returns the middle of it. */
export function drawOverlap(drawing: Drawing, { analysis, xOf, yOf, laneHeight }: Frame): number | undefined {
  const violation = analysis.trace.violations.find(({ property }) => property === "two-holders");
  if (!violation) return undefined;
  const { threads, seq, lock } = violation;
  const intervals = threads.flatMap((thread) => intervalsAt(analysis, thread, seq + 1));
  const ends = intervals
    .filter(({ kind, key }) => kind === "holding" && key === lock)
    .map(({ until }) => xOf(until));
  const ys = threads.map(yOf);
  const [top, bottom] = [Math.min(...ys) - laneHeight / 2, Math.max(...ys) + laneHeight / 2];
  if (ends.length === 0) return undefined;
  const end = Math.max(Math.min(...ends), xOf(seq) + 4);
  drawing.box("overlap", xOf(seq), top, end, bottom);
  return (xOf(seq) + end) / 2;
}

/**
 * Draws a finding's links, such as an arrow from a stale read to the write made from it, and a curve from
 * the write that it erased.
 */
export function drawLinks(drawing: Drawing, one: Finding, locate: Locate, strong: boolean): void {
  const target = locate(one.seq);
  const suffix = strong ? " strong" : "";
  const linked = ["lost-update", "stale-copy", "stale-check", "woken", "aborted", "repeated"].includes(
    one.kind,
  );
  if (!target || !linked) return;
  const tone = one.tone === "bad" ? "link" : "hint";
  for (const source of one.evidence.flatMap((seq) => locate(seq) ?? [])) {
    const [from, to] = [source.x + source.width / 2, target.x - target.width / 2];
    if (source.y === target.y) {
      if (tone === "hint") continue;
      drawing.line(`stale${suffix}`, [from, source.y], [to, target.y]);
      if (to - from > 10)
        drawing.line(
          `${tone}${suffix}`,
          [to - 6, target.y - 3.5],
          [to - 1, target.y],
          [to - 6, target.y + 3.5],
        );
    } else if (strong || one.kind === "lost-update" || one.kind === "woken") {
      const side = Math.sign(target.y - source.y);
      const [start, end] = [source.y + (side * source.height) / 2, target.y - (side * target.height) / 2];
      const bends = `${point(source.x, end)} ${point(target.x, start)}`;
      drawing.path(`${tone}${suffix}`, `M${point(source.x, start)}C${bends} ${point(target.x, end)}`);
    }
  }
}
