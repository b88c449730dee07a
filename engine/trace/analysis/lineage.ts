/**
 * Tracks which value each value was worked out from. A command such as DECR builds on what is there, while a
 * SET builds on whatever its thread read earlier. So the revisions of a cell form a tree, and at any moment
 * only the latest revision and its ancestors are in effect. Nothing here looks ahead in the trace.
 */
import type { CommandEvent } from "../event.ts";
import { lockId } from "../ownership.ts";
import type { Trace } from "../trace.ts";
import { type Cell, cellName, cellsRead, cellsWritten, exchangesOf } from "./commands.ts";
import { lastBefore, seriesOf } from "./series.ts";

export interface Revision extends Cell {
  /** −1 for the value before the run. */
  readonly seq: number;
  /** Absent where no thread wrote it. */
  readonly event?: CommandEvent;
  readonly parent?: Revision;
  /** The event in which the writer saw `parent`, if it then wrote blindly. */
  readonly read?: CommandEvent;
  /** The revision that it replaced without having seen it, which makes it a write from a stale read. */
  readonly overwrote?: Revision | undefined;
}

/** Each cell's revisions in order, by `cellAddress`. */
export type Lineage = ReadonlyMap<string, readonly Revision[]>;

interface Sighting {
  readonly revision: Revision;
  readonly event: CommandEvent;
}

/** How many unused reads of a cell are kept for one thread. Each of its concurrent tasks may have made one. */
const READS_IN_HAND = 8;

export const cellAddress = (node: number, cell: Omit<Cell, "value">) => lockId(node, cellName(cell));

export function lineageOf({ mode, initial, events, subject: { ledger } }: Trace): Lineage {
  const cells = new Map<string, Revision[]>();
  const inHand = new Map<string, Sighting[]>();
  const written = new Map<string, Sighting>();

  const latest = (node: number, { key, field }: Omit<Cell, "value">, before: string | null): Revision => {
    const revisions = seriesOf(cells, cellAddress(node, { key, field }));
    if (revisions.length === 0) revisions.push({ key, field, value: before, seq: -1 });
    return revisions.at(-1) as Revision;
  };
  const add = (node: number, revision: Revision) => cells.get(cellAddress(node, revision))?.push(revision);

  /** What a blind write was based on: its first sending if it is resent, or an unused read, or the thread's last write. */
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

  /** In watched traffic a lane is only a guess, so each write names the reads that it followed from. */
  const namedBasis = (holder: string, { basedOn }: CommandEvent) =>
    inHand.get(holder)?.findLast(({ event }) => basedOn?.includes(event.seq));

  const run = (event: CommandEvent) => {
    const { node, seq, thread } = event;
    for (const cell of exchangesOf(event).flatMap(cellsRead)) {
      if (mode === "watch" && event.writes.length === 0) {
        const parent = latest(node, cell, cell.value);
        // The reply shows a change that was not seen being made.
        if (parent.value !== cell.value) add(node, { ...cell, seq, parent });
      }
      const reads = seriesOf(inHand, `${thread} ${cellAddress(node, cell)}`);
      if (reads.push({ revision: latest(node, cell, cell.value), event }) > READS_IN_HAND) reads.shift();
    }
    for (const { blind, ...cell } of cellsWritten(event)) {
      const previous = latest(node, cell, null);
      if (!blind && previous.value === cell.value) continue;
      const holder = `${thread} ${cellAddress(node, cell)}`;
      const reads = inHand.get(holder);
      const atomic = !blind || reads?.at(-1)?.event === event;
      const guessed = () => (reads && !atomic ? basisOf(holder, cell) : undefined);
      const basis = mode === "watch" ? namedBasis(holder, event) : guessed();
      const parent = basis?.revision ?? previous;
      const overwrote = includes(parent, previous) ? undefined : previous;
      const revision = { ...cell, seq, event, parent, read: basis?.event, overwrote };
      add(node, revision);
      if (reads) written.set(holder, { revision, event });
    }
  };

  /** A key changes by no thread's doing. */
  const reset = ({ node, seq }: { node: number; seq: number }, key: string, value: string | null) =>
    add(node, { key, value, seq, parent: latest(node, { key }, null) });

  for (const { node, key, value } of initial)
    if (value?.type === "string") latest(node, { key }, value.value);
  for (const event of events) {
    if (event.kind === "command") run(event);
    else if (event.kind === "expiry") reset(event, event.key, null);
    else if ("writes" in event) {
      for (const { key, value } of event.writes)
        if (!value || value.type === "string") reset(event, key, value?.value ?? null);
    }
  }
  return cells;
}

/** Whether `revision` builds on the change that `other` made. A write that repeats its parent made none. */
function includes(revision: Revision, other: Revision): boolean {
  if (revision === other) return true;
  let change = other;
  while (change.read && change.parent?.value === change.value) change = change.parent;
  let ancestor: Revision | undefined = revision;
  while (ancestor && ancestor.seq > change.seq) ancestor = ancestor.parent;
  return ancestor === change;
}

/** The events whose writes to a cell are no longer in effect, once `cursor` events have happened. */
export function erasedAt(revisions: readonly Revision[], cursor: number): number[] {
  const inEffect = new Set<Revision>();
  for (let on = lastBefore(revisions, cursor); on; on = on.parent) inEffect.add(on);
  const changed = ({ value, parent, event }: Revision) => event && value !== parent?.value;
  return revisions
    .filter((one) => one.seq < cursor && !inEffect.has(one) && changed(one))
    .map(({ seq }) => seq);
}
