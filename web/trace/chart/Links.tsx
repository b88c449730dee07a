import type { Finding } from "../../../engine/trace/analysis/finding.ts";
import { countBefore } from "../../../engine/trace/analysis/series.ts";
import { type Placed, textWidth } from "../layout/place.ts";
import { MARK_HEIGHT } from "./MarkShape.tsx";
import { lanesInView, laneY, type View } from "./view.ts";

/** Arrows from causes to their effects. Every fault in view has its own thread's; the focus has all of its. */
export function Links({ view }: { readonly view: View }) {
  const { scene, cursor, focus } = view;
  const { findings } = scene.analysis;
  const faults = lanesInView(view).flatMap((lane) =>
    (scene.lanes.get(lane) ?? []).flatMap(({ seq }) => scene.faults.get(seq) ?? []),
  );
  const from = focus === undefined ? findings.length : countBefore(findings, focus, ({ seq }) => seq);
  const focused = findings.slice(from, from + 4).filter(({ seq }) => scene.markOf(seq)?.seq === focus);
  return [...new Set([...faults, ...focused])]
    .filter(({ seq }) => seq < cursor)
    .map((finding, index) => (
      // biome-ignore lint/suspicious/noArrayIndexKey: the arrows keep no state
      <FindingLinks key={index} view={view} finding={finding} full={focused.includes(finding)} />
    ));
}

function FindingLinks({
  view,
  finding,
  full,
}: {
  readonly view: View;
  readonly finding: Finding;
  readonly full: boolean;
}) {
  const effect = view.scene.markOf(finding.seq);
  if (!effect || effect.lane < 0) return null;
  const causes = finding.evidence
    .flatMap((seq) => view.scene.markOf(seq) ?? [])
    .filter((cause) => cause !== effect && cause.lane >= 0);
  const property = finding.kind === "violation" ? finding.facts.violation.property : undefined;
  const joins = property === "two-holders" || property === "deadlock" || property === "foreign-release";
  return (
    <g className={`link ${finding.tone}${full ? " full" : ""}`}>
      {causes.map(
        (cause) =>
          (full || cause.lane === effect.lane) && <path key={cause.seq} d={arrow(view, cause, effect)} />,
      )}
      {joins && <Joint view={view} effect={effect} threads={finding.threads} label={view.t(property)} />}
    </g>
  );
}

function arrow(view: View, cause: Placed, effect: Placed): string {
  const [y1, y2] = [laneY(view, cause.lane), laneY(view, effect.lane)];
  if (y1 === y2) {
    const between = view.scene.lanes.get(cause.lane)?.some(({ seq }) => seq > cause.seq && seq < effect.seq);
    const start = cause.x + cause.width;
    if (!between && effect.x - start > 12) return `M${start} ${y1}H${effect.x - 1}m-5 -3.5l5 3.5l-5 3.5`;
    // Under the marks that lie between.
    const [under, x] = [y1 + MARK_HEIGHT / 2, effect.x + Math.min(12, effect.width / 2)];
    const dip = Math.min(9, view.frame.lane / 2 - 8);
    return `M${start - Math.min(12, cause.width / 2)} ${under}v${dip}H${x}V${under}m-3 4l3 -4l3 4`;
  }
  const down = Math.sign(y2 - y1);
  const [x, y] = [effect.x + Math.max(effect.width / 2, effect.width - 14), y2 - (down * MARK_HEIGHT) / 2];
  const start = cause.x + cause.width;
  const line =
    x > start + 8 ? `M${start} ${y1}Q${x} ${y1} ${x} ${y}` : `M${x} ${y1 + (down * MARK_HEIGHT) / 2}V${y}`;
  return `${line}m-3.5 ${-5 * down}l3.5 ${5 * down}l3.5 ${-5 * down}`;
}

interface JointProps {
  readonly view: View;
  readonly effect: Placed;
  readonly threads: readonly number[];
  readonly label: string;
}

/** Ties together the threads of a violation. */
function Joint({ view, effect, threads, label }: JointProps) {
  const x = effect.x + effect.width / 2;
  const y = laneY(view, effect.lane);
  const others = threads.filter((thread) => thread !== effect.lane).map((thread) => laneY(view, thread));
  const towards = Math.sign((others[0] ?? y + 1) - y);
  const textX = Math.min(x + 7, view.right - textWidth(label));
  return (
    <>
      {others.map((other) => (
        <path
          key={other}
          className="joint"
          d={`M${x} ${y + (Math.sign(other - y) * MARK_HEIGHT) / 2}V${other}m-5 0h10`}
        />
      ))}
      <text x={textX} y={y + towards * Math.max(17, view.frame.lane / 2)}>
        {label}
      </text>
    </>
  );
}
