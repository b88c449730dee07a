/** What lies behind the marks on the threads' lanes: beliefs, waits, pauses, and the links between events. */
import { tenureAt } from "../../../engine/trace/analysis/activity.ts";
import type { Finding } from "../../../engine/trace/analysis/finding.ts";
import { spellsAt } from "../../../engine/trace/analysis/lock-findings.ts";
import { threadName } from "../../../engine/trace/analysis/spelling.ts";
import { type Drawing, type Frame, point } from "./frame.ts";
import { textWidth } from "./spacing.ts";

/** Where a mark lies, or undefined for an event without one. */
export type Locate = (seq: number | undefined) => { x: number; y: number; width: number } | undefined;

export function drawSpells(drawing: Drawing, frame: Frame, locate: Locate): void {
  const { analysis, xOf, yOf, laneHeight, t } = frame;
  const half = laneHeight / 2 - (laneHeight > 8 ? 0.5 : 0);
  for (const [thread, { spells, events, end }] of analysis.activities.entries()) {
    const y = yOf(thread);
    const drawn = laneHeight > 8 ? events.flatMap(({ seq }) => locate(seq)?.x ?? []) : [];
    if (drawn[0]) drawing.line("life", [drawn[0], y], [end ? (drawn.at(-1) ?? 0) : frame.right, y]);
    for (const spell of spells) {
      const { kind, seq, until, mistakenFrom } = spell;
      const [from, to] = [xOf(seq), xOf(until)];
      if (kind === "holding")
        drawing.box("holding", from, y - half, mistakenFrom === undefined ? to : xOf(mistakenFrom), y + half);
      if (mistakenFrom !== undefined) drawing.box("mistaken", xOf(mistakenFrom), y - half, to, y + half);
      if (kind === "paused") drawing.box("paused", from, y - half / 3, to, y + half / 3);
      if (kind !== "waiting") continue;
      drawing.line(laneHeight > 8 ? "waiting" : "queue", [from, y], [to, y]);
      const owner = tenureAt(analysis.tenures, spell.node, spell.key, seq + 1);
      const alone = owner && (owner.end?.seq ?? Number.POSITIVE_INFINITY) >= (until ?? 0) - 3;
      const text =
        alone && owner.thread !== undefined
          ? t("waitsFor", { holder: owner.thread === thread ? "itself" : threadName(owner.thread) })
          : t("waits");
      const start = from + (locate(seq)?.width ?? 50) / 2 + 6;
      if (laneHeight > 16 && start + textWidth(text) + 34 < to) drawing.text("faint halo", start, y, text);
    }
  }
}

/** A column over the time for which two threads were inside one lock. */
export function drawOverlap(drawing: Drawing, { analysis, xOf, yOf, laneHeight }: Frame): void {
  const violation = analysis.trace.violations.find(({ property }) => property === "two-holders");
  if (!violation) return;
  const { threads, seq, lock } = violation;
  const spells = threads.flatMap((thread) => spellsAt(analysis, thread, seq + 1));
  const ends = spells
    .filter(({ kind, key }) => kind === "holding" && key === lock)
    .map(({ until }) => xOf(until));
  const ys = threads.map(yOf);
  const [top, bottom] = [Math.min(...ys) - laneHeight / 2, Math.max(...ys) + laneHeight / 2];
  if (ends.length > 0)
    drawing.box("overlap", xOf(seq), top, Math.max(Math.min(...ends), xOf(seq) + 4), bottom);
}

/** A stale read is tied along its lane to the write that it spoils, and that write to the one it erased. */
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
    } else {
      const x = Math.max(target.x, Math.min(from + 8, target.x + target.width / 2 - 3));
      drawing.path(
        `${tone}${suffix}`,
        `M${point(from, source.y)}Q${point(x, source.y)} ${point(x, target.y)}`,
      );
    }
  }
}
