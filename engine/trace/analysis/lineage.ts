/**
 * Which value each value was worked out from. A command such as DECR builds on what is there; a SET builds
 * on whatever its thread read earlier. So the revisions of a cell form a tree, and only the ancestors of the
 * last one still count. Any other was erased, by the write that follows its last descendant.
 */
import type { CommandEvent } from "../event.ts";
import { lockId } from "../ownership.ts";
import type { Trace } from "../trace.ts";
import { type Cell, cellName, cellsRead, cellsWritten, exchangesOf } from "./commands.ts";

import { seriesOf } from "./series.ts";

export interface Revision extends Cell {
  /** −1 for the value before the run. */
  readonly seq: number;
  /** Absent where no thread wrote it. */
  readonly event?: CommandEvent;
  readonly parent?: Revision;
  /** The event in which the writer saw `parent`, if it then wrote blindly. */
  readonly read?: CommandEvent;
  erasedBy?: Revision;
}

/** Each cell's revisions in order, by `cellAddress`. */
export type Lineage = ReadonlyMap<string, readonly Revision[]>;

interface Sighting {
  readonly revision: Revision;
  readonly event: CommandEvent;
}

/** A thread that runs several tasks has a read in hand for each of them. */
const READS_IN_HAND = 8;

export const cellAddress = (node: number, cell: Omit<Cell, "value">) => lockId(node, cellName(cell));

export function lineageOf({ initial, events, subject: { ledger } }: Trace): Lineage {
  const cells = new Map<string, Revision[]>();
  const inHand = new Map<string, Sighting[]>();
  const written = new Map<string, Sighting>();

  const latest = (node: number, { key, field }: Omit<Cell, "value">, before: string | null): Revision => {
    const revisions = seriesOf(cells, cellAddress(node, { key, field }));
    if (revisions.length === 0) revisions.push({ key, field, value: before, seq: -1 });
    return revisions.at(-1) as Revision;
  };
  const add = (node: number, revision: Revision) => cells.get(cellAddress(node, revision))?.push(revision);

  /** A resent write rests on its first sending; any other on a read in hand, or else on the last write. */
  const basisOf = (holder: string, { key, value }: Cell): Sighting | undefined => {
    const own = written.get(holder);
    if (own?.event.replyLost) return own;
    const reads = inHand.get(holder) ?? [];
    const fitting = reads.findLast(
      ({ revision }) => key === ledger?.key && Number(revision.value) - ledger.amount === Number(value),
    );
    const basis = fitting ?? reads.at(-1);
    if (basis) reads.splice(reads.indexOf(basis), 1);
    const superseded = own && basis && own.revision.seq > basis.event.seq && !fitting;
    return superseded ? own : (basis ?? own);
  };

  const run = (event: CommandEvent) => {
    const { node, seq, thread } = event;
    for (const cell of exchangesOf(event).flatMap(cellsRead)) {
      const reads = seriesOf(inHand, `${thread} ${cellAddress(node, cell)}`);
      if (reads.push({ revision: latest(node, cell, cell.value), event }) > READS_IN_HAND) reads.shift();
    }
    for (const { blind, ...cell } of cellsWritten(event)) {
      const previous = latest(node, cell, null);
      if (!blind && previous.value === cell.value) continue;
      const holder = `${thread} ${cellAddress(node, cell)}`;
      const reads = inHand.get(holder);
      const atomic = !blind || reads?.at(-1)?.event === event;
      const basis = reads && !atomic ? basisOf(holder, cell) : undefined;
      const revision = { ...cell, seq, event, parent: basis?.revision ?? previous, read: basis?.event };
      add(node, revision);
      if (reads) written.set(holder, { revision, event });
    }
  };

  for (const { node, key, value } of initial)
    if (value?.type === "string") latest(node, { key }, value.value);
  for (const event of events) {
    if (event.kind === "command") run(event);
    else if (event.kind === "expiry") {
      add(event.node, {
        key: event.key,
        value: null,
        seq: event.seq,
        parent: latest(event.node, event, null),
      });
    }
  }
  for (const revisions of cells.values()) markErased(revisions);
  return cells;
}

function markErased(revisions: readonly Revision[]): void {
  const lastDescendant = new Map<Revision, number>();
  for (let index = revisions.length - 1; index >= 0; index--) {
    const revision = revisions[index] as Revision;
    const last = lastDescendant.get(revision) ?? index;
    revision.erasedBy = revisions[last + 1];
    const { parent } = revision;
    if (parent) lastDescendant.set(parent, Math.max(last, lastDescendant.get(parent) ?? 0));
  }
}
