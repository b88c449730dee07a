import type { Spell } from "../../../engine/trace/analysis/activity.ts";
import { clip, threadName } from "../../../engine/trace/analysis/spelling.ts";
import { within } from "../layout/scene.ts";
import { MarkShape } from "./MarkShape.tsx";
import { colourOf, drawnTo, laneY, type View } from "./view.ts";

/** One thread: what it was doing as bands, its marks, and what it returned. */
export function Lane({ view, thread }: { readonly view: View; readonly thread: number }) {
  const { scene, cursor, left, right, words } = view;
  const y = laneY(view, thread);
  const marks = scene.lanes.get(thread) ?? [];
  const { spells = [], end } = scene.analysis.activities[thread] ?? {};
  const last = marks.at(-1);
  const returned =
    end?.status === "returned" && end.seq < cursor && end.value != null && JSON.stringify(end.value);
  return (
    <g style={colourOf(thread)}>
      <path className="lane-line" d={`M${left} ${y}H${right}`} />
      {spells.map(
        (spell) =>
          spell.seq < cursor && <Band key={`${spell.seq} ${spell.kind}`} view={view} spell={spell} y={y} />,
      )}
      {within(marks, ({ x }) => x, left, right).map((mark) => (
        <MarkShape key={mark.seq} view={view} mark={mark} y={y} />
      ))}
      {returned && (
        <text className="returned" x={last ? last.x + last.width + 6 : 10} y={y}>
          {clip(words.text(returned.replace(/^"|"$/g, "")), 14)}
        </text>
      )}
    </g>
  );
}

function Band({ view, spell, y }: { readonly view: View; readonly spell: Spell; readonly y: number }) {
  const { scene, cursor, frame } = view;
  const from = (scene.markOf(spell.seq)?.x ?? scene.xOf(spell.seq)) - 2;
  if (spell.kind === "waiting")
    return <path className="waiting" d={`M${from + 2} ${y}H${Math.max(from, drawnTo(view, spell.until))}`} />;

  const closing = spell.until !== undefined && spell.until < cursor ? scene.markOf(spell.until) : undefined;
  const to = closing ? closing.x + (spell.kind === "holding" ? closing.width + 2 : 0) : view.edge;
  const height = Math.min(frame.lane - 1, 27);
  const band = (className: string, start: number) =>
    start < to && (
      <rect className={className} x={start} y={y - height / 2} width={to - start} height={height} rx={5} />
    );
  const mistaken = spell.mistakenFrom !== undefined && spell.mistakenFrom < cursor;
  return (
    <>
      {band(spell.kind, from)}
      {mistaken && band("mistaken", Math.max(from, scene.xOf(spell.mistakenFrom ?? 0)))}
    </>
  );
}

export function LaneName({ view, thread }: { readonly view: View; readonly thread: number }) {
  return (
    <text className="lane-name" style={colourOf(thread)} x={view.frame.gutter - 8} y={laneY(view, thread)}>
      {threadName(thread)}
    </text>
  );
}
