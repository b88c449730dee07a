import { clip, threadName } from "../../../engine/trace/analysis/spelling.ts";
import { isLost, type Tenure } from "../../../engine/trace/analysis/tenures.ts";
import { type Drawing, type Frame, point } from "./frame.ts";
import { textWidth } from "./spacing.ts";

const HEIGHT = 26;
const MOST_LANES = 8;
const LONGEST_NAME = 10;

export interface LockLane {
  readonly name: string;
  readonly node: number;
  readonly tenures: readonly Tenure[];
}

export function lockLanesOf({ analysis, words, t }: Pick<Frame, "analysis" | "words" | "t">): LockLane[] {
  const { tenures, trace, findings } = analysis;
  // A key that was left without a TTL is drawn as a lock that never ends, whatever it is for.
  const endless = findings.flatMap((one): Tenure[][] => {
    if (one.kind !== "endless-key" || one.facts.what === "lock") return [];
    const [seq = 0] = one.evidence;
    return [
      [{ lock: one.facts.key, node: 0, thread: undefined, seq, leases: [{ seq, ttl: null, holds: 1 }] }],
    ];
  });
  const lanes = [...tenures.values(), ...endless].flatMap((series) => {
    const [first] = series;
    if (!first) return [];
    const name = first.node > 0 && trace.subject.nodes > 1 ? t("node", { node: first.node }) : first.lock;
    return { name: clip(words.text(name), LONGEST_NAME), node: first.node, tenures: series };
  });
  for (const event of trace.events) {
    if (event.kind !== "node-down" || lanes.some(({ node }) => node === event.node)) continue;
    lanes.push({ name: t("node", { node: event.node }), node: event.node, tenures: [] });
  }
  return lanes.slice(0, MOST_LANES).sort((a, b) => a.node - b.node || a.name.localeCompare(b.name));
}

/** Maps each event that ends a tenure to the y of that lock's lane. */
export function tenureEndsOf(lanes: readonly LockLane[], from: number): Map<number, number> {
  return new Map(
    lanes.flatMap(({ tenures }, index) =>
      tenures.flatMap(({ end }) => (end ? [[end.seq, from + index * HEIGHT]] : [])),
    ),
  );
}

/** Draws who owned each lock, and returns the y below the last lane. */
export function drawLockLanes(
  drawing: Drawing,
  names: Drawing,
  frame: Frame,
  lanes: readonly LockLane[],
  from: number,
) {
  const { xOf, left, right, analysis, t } = frame;
  for (const [index, { name, node, tenures }] of lanes.entries()) {
    const top = from + index * HEIGHT + 3;
    const bottom = top + HEIGHT - 6;
    names.text("lane-name", left - 8, (top + bottom) / 2, name);
    drawing.box("track", left, top, right, bottom);
    for (const tenure of tenures) drawTenure(drawing, frame, tenure, top, bottom);
    const down = analysis.trace.events.find((event) => event.kind === "node-down" && event.node === node);
    if (!down) continue;
    drawing.box("paused", xOf(down.seq), top, right, bottom);
    drawing.text("warning end", right - 4, (top + bottom) / 2, t("down"));
  }
  return from + lanes.length * HEIGHT;
}

function drawTenure(drawing: Drawing, frame: Frame, tenure: Tenure, top: number, bottom: number): void {
  const { xOf, t } = frame;
  const { thread, leases, end } = tenure;
  const [from, to, middle] = [xOf(tenure.seq), xOf(end?.seq), (top + bottom) / 2];
  drawing.box("tenure", from, top, to, bottom);
  drawing.path("lease", leaseOutline(frame, tenure, bottom, bottom - top));

  const owner = thread === undefined ? "" : threadName(thread);
  const endless = !end && leases.at(-1)?.ttl === null;
  const texts = [endless ? `${owner} ${t("endless")}`.trim() : owner, endless ? `${owner} ∞` : owner];
  const name = texts.find((text) => textWidth(text) + 5 < to - from) ?? "";
  if (name) drawing.text(endless ? "owner alarm" : "owner", from + 4, middle, name);
  for (const [index, { seq, holds }] of leases.entries()) {
    const room = xOf(leases[index + 1]?.seq ?? end?.seq) - xOf(seq);
    if (holds > 1 && holds !== leases[index - 1]?.holds && room > 20)
      drawing.text("owner", xOf(seq) + 4, middle, `×${holds}`);
  }
  if (!end || !isLost(tenure)) return;
  const forced = end.how === "overwritten" || end.how === "foreign-release";
  drawing.line(forced ? "cut forced" : "cut", [to, top - 3], [to, bottom + 3]);
  const reason = t("parting", { how: end.how.replace("-", "") });
  if (textWidth(reason + name) + 12 < to - from)
    drawing.text(`${forced ? "alarm" : "warning"} end`, to - 4, middle, reason);
}

/** The lease as a level that drains with the clock, and rises again at each renewal. */
function leaseOutline(
  { analysis, xOf }: Frame,
  { leases, end, seq: first }: Tenure,
  floor: number,
  height: number,
) {
  const { clock } = analysis;
  const full = leases.reduce((most, { ttl }) => Math.max(most, ttl ?? 0), 1);
  const last = end?.seq ?? clock.length - 1;
  const points = new Set([point(xOf(first), floor)]);
  let level = 0;
  for (const [index, { seq: since, ttl }] of leases.entries()) {
    for (let seq = Math.max(since, 0); seq <= (leases[index + 1]?.seq ?? last); seq++) {
      if (seq > since && xOf(seq) === xOf(seq - 1)) continue;
      const left = ttl === null ? full : ttl - ((clock[seq] ?? 0) - (clock[since] ?? 0));
      level = (Math.max(0, left) / full) * height;
      points.add(point(xOf(seq), floor - level));
    }
  }
  return `M${[...points, point(xOf(end?.seq), floor - level), point(xOf(end?.seq), floor)].join(" ")}z`;
}
