/** Everything about a chart that does not depend on the cursor or on scrolling. */
import type { Analysis } from "../../../engine/trace/analysis/analyse.ts";
import type { Finding } from "../../../engine/trace/analysis/finding.ts";
import type { KeyVersion } from "../../../engine/trace/analysis/keyspace.ts";
import { countBefore, lastBefore, seriesOf } from "../../../engine/trace/analysis/series.ts";
import type { Tenure } from "../../../engine/trace/analysis/tenures.ts";
import { isLock } from "../../../engine/trace/ownership.ts";
import type { Mark } from "./marks.ts";
import { type Axis, LEFT, type Placed, place } from "./place.ts";

export type Strip =
  | {
      readonly kind: "lock";
      readonly key: string;
      readonly node: number;
      readonly tenures: readonly Tenure[];
    }
  | {
      readonly kind: "key";
      readonly key: string;
      readonly node: number;
      readonly versions: readonly KeyVersion[];
    };

export interface Scene {
  readonly analysis: Analysis;
  readonly axis: Axis;
  readonly width: number;
  readonly marks: readonly Placed[];
  readonly lanes: ReadonlyMap<number, readonly Placed[]>;
  /** The bad findings, by the event of the mark that shows them. */
  readonly faults: ReadonlyMap<number, readonly Finding[]>;
  /** For each write that was erased, the event that erased it. */
  readonly erased: ReadonlyMap<number, number>;
  readonly strips: readonly Strip[];
  /** Where an event is, whether or not it has a mark. */
  xOf(seq: number): number;
  /** The mark of an event: its own, or else the last one of its thread. */
  markOf(seq: number): Placed | undefined;
}

const MOST_LOCKS = 6;
const MOST_KEYS = 3;

export function sceneOf(analysis: Analysis, unplaced: readonly Mark[], axis: Axis, room: number): Scene {
  const { trace, findings, clock } = analysis;
  const laneOf = (seq: number) => {
    const event = trace.events[seq];
    return event && "thread" in event ? event.thread : -1;
  };
  const byLane = <M extends Mark>(marks: readonly M[]) => {
    const lanes = new Map<number, M[]>();
    for (const mark of marks) seriesOf(lanes, mark.lane).push(mark);
    return lanes;
  };
  const roughLanes = byLane(unplaced);
  const faults = new Map<number, Finding[]>();
  const erased = new Map<number, number>();
  for (const finding of findings) {
    const general = finding.kind === "violation" && finding.facts.violation.property === "check";
    const mark =
      finding.tone === "bad" &&
      !general &&
      lastBefore(roughLanes.get(laneOf(finding.seq)) ?? [], finding.seq + 1);
    if (mark) seriesOf(faults, mark.seq).push(finding);
    if (finding.kind === "lost-update") erased.set(finding.evidence.at(-1) ?? -1, finding.seq);
  }

  const { marks, width } = place(unplaced, new Set(faults.keys()), clock, axis, room);
  const lanes = byLane(marks);
  return {
    ...{ analysis, axis, width, marks, lanes, faults, erased, strips: stripsOf(analysis) },
    xOf: (seq) => lastBefore(marks, seq + 1)?.x ?? LEFT,
    markOf: (seq) => lastBefore(lanes.get(laneOf(seq)) ?? [], seq + 1),
  };
}

/** Under the threads: each lock, and, where there is no balance to chart, the keys written most. */
function stripsOf({ trace, tenures, versions, ledger }: Analysis): Strip[] {
  const locks = [...tenures.values()].flatMap((series): Strip[] =>
    series[0] ? [{ kind: "lock", key: series[0].lock, node: series[0].node, tenures: series }] : [],
  );
  const keys = [...versions.values()]
    .sort((a, b) => b.length - a.length)
    .flatMap((series): Strip[] => {
      const last = series.at(-1);
      if (!last || last.seq < 0 || last.key === ledger?.key || isLock(trace.subject.locks, last.key))
        return [];
      return [{ kind: "key", key: last.key, node: last.node, versions: series }];
    });
  const byName = (a: Strip, b: Strip) => a.key.localeCompare(b.key) || a.node - b.node;
  const shownKeys = ledger
    ? keys.filter((strip) => strip.kind === "key" && strip.versions.length > 1).slice(0, 2)
    : keys.slice(0, MOST_KEYS);
  return [...locks.slice(0, MOST_LOCKS).sort(byName), ...shownKeys.sort(byName)];
}

/** The cursors at which playback rests: after each mark, and whatever follows it that has none. */
export function stopsOf(marks: readonly Mark[], events: number): number[] {
  return [...new Set([0, ...marks.slice(1).map(({ seq }) => seq), events])];
}

/** The part of a list in axis order that may show between `from` and `to`, and one more on each side. */
export function within<T>(
  items: readonly T[],
  xOf: (item: T) => number,
  from: number,
  to: number,
): readonly T[] {
  return items.slice(Math.max(0, countBefore(items, from, xOf) - 1), countBefore(items, to, xOf) + 1);
}
