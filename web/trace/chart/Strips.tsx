import { type KeyVersion, ttlAt } from "../../../engine/trace/analysis/keyspace.ts";
import { countBefore, lastBefore } from "../../../engine/trace/analysis/series.ts";
import { clip, threadName } from "../../../engine/trace/analysis/spelling.ts";
import type { Tenure } from "../../../engine/trace/analysis/tenures.ts";
import { STRIP_HEIGHT } from "../layout/frame.ts";
import { textWidth } from "../layout/place.ts";
import { type Strip, within } from "../layout/scene.ts";
import { colourOf, drawnTo, type View } from "./view.ts";

const HEIGHT = STRIP_HEIGHT - 6;
/** Past this many in view, blocks are too thin to tell apart, and are drawn as one shape. */
const MOST_BLOCKS = 120;
const MOST_SAMPLES = 150;

const fitting = (width: number, ...labels: string[]) => labels.find((label) => textWidth(label) + 8 <= width);

/** What Redis itself had: who owned a lock, or what a key held. */
export function StripRow({
  view,
  strip,
  y,
}: {
  readonly view: View;
  readonly strip: Strip;
  readonly y: number;
}) {
  const { scene, cursor, left, right } = view;
  const all: readonly (Tenure | KeyVersion)[] = strip.kind === "lock" ? strip.tenures : strip.versions;
  const past = all.slice(
    0,
    countBefore(all, cursor, ({ seq }) => seq),
  );
  const shown = within(past, ({ seq }) => scene.xOf(seq), left, right);
  const first = shown[0] ? past.indexOf(shown[0]) : 0;
  const endOf = (block: Tenure | KeyVersion, index: number) =>
    drawnTo(view, "leases" in block ? block.end?.seq : all[first + index + 1]?.seq);
  if (shown.length > MOST_BLOCKS) {
    const blocks = shown.map(
      (block, index) => `M${scene.xOf(block.seq).toFixed(1)} ${y}H${endOf(block, index).toFixed(1)}`,
    );
    return <path className="crowd" strokeWidth={HEIGHT} d={blocks.join("")} />;
  }
  return shown.map((block, index) => {
    const span = { view, x: scene.xOf(block.seq), to: endOf(block, index), y };
    return "leases" in block ? (
      <Held key={block.seq} {...span} tenure={block} />
    ) : (
      <Stored key={block.seq} {...span} version={block} />
    );
  });
}

interface Span {
  readonly view: View;
  readonly x: number;
  readonly to: number;
  readonly y: number;
}

function Held({ view, x, to, y, tenure }: Span & { readonly tenure: Tenure }) {
  const { t, cursor, scene, left } = view;
  const lease = lastBefore(tenure.leases, cursor);
  const holds = Math.max(
    ...tenure.leases.slice(0, MOST_SAMPLES).flatMap((each) => (each.seq < cursor ? each.holds : [])),
  );
  const owner = tenure.thread === undefined ? "" : threadName(tenure.thread);
  const how = tenure.end && tenure.end.seq < cursor ? tenure.end.how : undefined;
  const ttl = lease && ttlAt(scene.analysis.clock, lease, cursor);
  const notes = [
    holds > 1 && `×${how ? holds : lease?.holds}`,
    ttl === null ? t("noTtl") : !how && ttl !== undefined && t("ms", { ms: Math.round(ttl) }),
  ];
  const lost =
    how !== undefined &&
    how !== "released" &&
    t(how === "foreign-release" ? "deleted" : how === "failover" ? "vanished" : how);
  const start = Math.max(x, Math.min(left, to));
  const text = [owner, ...notes].filter(Boolean).join(" ");
  const ending = lost && fitting(to - start - textWidth(owner) - 8, `${lost} ✕`, "✕");
  return (
    <g className={ttl === null ? "held endless" : "held"} style={colourOf(tenure.thread)}>
      <rect x={x} y={y - HEIGHT / 2} width={Math.max(1, to - x)} height={HEIGHT} rx={3} />
      <path className="lease" d={leaseShape(view, tenure, x, to, y + HEIGHT / 2)} />
      <text x={start + 5} y={y}>
        {fitting(to - start - (ending ? textWidth(ending) + 8 : 0), text, owner)}
      </text>
      {lost && <path className="lost" d={`M${to} ${y - HEIGHT / 2 - 2}v${HEIGHT + 4}`} />}
      {ending && (
        <text className="lost" x={to - 4} y={y}>
          {ending}
        </text>
      )}
    </g>
  );
}

/** As high as the share of the lease that is left, so it drains with time and refills when renewed. */
function leaseShape({ scene, cursor }: View, tenure: Tenure, x: number, to: number, floor: number): string {
  const { marks, analysis } = scene;
  const longest = tenure.leases.reduce((most, { ttl }) => Math.max(most, ttl ?? 0), 1);
  const level = (seq: number, leasesBefore: number) => {
    const lease = lastBefore(tenure.leases, leasesBefore);
    const ttl = lease && ttlAt(analysis.clock, lease, seq + 1);
    return (floor - HEIGHT * (ttl === null ? 1 : (ttl ?? 0) / longest)).toFixed(1);
  };
  const last = Math.min(tenure.end?.seq ?? cursor, cursor - 1);
  const during = marks.slice(
    countBefore(marks, tenure.seq + 1, ({ seq }) => seq),
    countBefore(marks, last + 1, ({ seq }) => seq),
  );
  const stride = Math.ceil(during.length / MOST_SAMPLES);
  const points = during.flatMap((mark, index) =>
    index % stride ? [] : `L${mark.x} ${level(mark.seq, mark.seq)}V${level(mark.seq, mark.seq + 1)}`,
  );
  return `M${x} ${floor}V${level(tenure.seq, tenure.seq + 1)}${points.join("")}H${to}V${floor}z`;
}

function Stored({ view, x, to, y, version }: Span & { readonly version: KeyVersion }) {
  if (!version.value) return null;
  const { scene, words, t } = view;
  const start = Math.max(x, Math.min(view.left, to));
  const value = words.value(version.value);
  const endless = scene.analysis.findings.some(
    (one) => one.kind === "endless-key" && one.facts.key === version.key,
  );
  const ttl =
    version.ttl === null ? endless && t("noTtl") : `TTL ${t("ms", { ms: Math.round(version.ttl) })}`;
  const atFault =
    scene.faults.get(version.seq)?.some(({ seq }) => seq < view.cursor) || (endless && version.ttl === null);
  return (
    <g className={atFault ? "stored at-fault" : "stored"}>
      <rect x={x} y={y - HEIGHT / 2} width={Math.max(1, to - x - 1)} height={HEIGHT} rx={3} />
      <text x={start + 4} y={y}>
        {fitting(to - start, [value, ttl].filter(Boolean).join(" · "), value, clip(value, 10))}
      </text>
    </g>
  );
}
