/**
 * Pairs each write that replaces a value with the read that it was worked out from. The wire does not say, so a
 * write is paired with an up-to-date read wherever there is one. It is paired with a stale read, which makes it a
 * lost update, only if the connections, the timing or the numbers show that two threads were at work.
 */
import * as meaning from "../../../engine/trace/analysis/commands.ts";
import { seriesOf } from "../../../engine/trace/analysis/series.ts";
import type { Holder } from "./holders.ts";
import { overlap, type Sent, sameConnection } from "./sighting.ts";

interface Access extends Sent {
  readonly sent: Sent;
  /** A "replace" is a write whose value the client chose, and a "change" any other write. */
  readonly kind: "read" | "replace" | "change";
  readonly value: string | null;
}

/** A read is no longer expected to lead to a write after this long. */
const FORGET_MS = 60_000;
const TOGETHER_MS = 100;
const BY_HAND_MS = 2000;
const MOST_CANDIDATES = 256;

function accessesByCell(commands: readonly Sent[], locks: ReadonlySet<string>): Access[][] {
  const cells = new Map<string, Access[]>();
  for (const sent of commands) {
    const { event } = sent;
    const add = (kind: Access["kind"], cell: meaning.Cell) =>
      locks.has(cell.key) ||
      seriesOf(cells, JSON.stringify([cell.key, cell.field])).push({
        ...sent,
        sent,
        kind,
        value: cell.value,
      });
    const read = meaning.exchangesOf(event).flatMap(meaning.cellsRead);
    const isAtomic = (cell: meaning.Cell) =>
      meaning.nameOf(event.command) === "GETSET" ||
      meaning.hasOption(event.command, "GET") ||
      read.some((one) => meaning.cellName(one) === meaning.cellName(cell));
    if (event.writes.length === 0 && !event.replyLost) for (const cell of read) add("read", cell);
    for (const cell of meaning.cellsWritten(event))
      add(cell.blind && !isAtomic(cell) ? "replace" : "change", cell);
  }
  return [...cells.values()];
}

/** By how much a write differs from an earlier value, if both are numbers. A missing key counts as zero. */
const stepFrom = (before: string | null, after: string | null) =>
  before === "" || !after ? Number.NaN : Math.round((Number(after) - Number(before)) * 1e6) / 1e6;

/** The change that writes to the cell most often make. */
function usualStep(accesses: readonly Access[]): number | undefined {
  const counts = new Map<number, number>();
  for (const [at, { kind, value }] of accesses.entries()) {
    const before = accesses[at - 1];
    const step = kind === "replace" && before?.kind === "read" && stepFrom(before.value, value);
    if (step) counts.set(step, (counts.get(step) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

class Pairing {
  readonly pairs: [read: Sent, write: Sent][] = [];
  private unused: Access[] = [];
  private last: Access | undefined;
  private readonly step: number | undefined;

  constructor(
    private readonly accesses: readonly Access[],
    private readonly holders: readonly Holder[],
  ) {
    this.step = usualStep(accesses);
    for (const [at, access] of accesses.entries()) {
      if (access.kind === "read") this.unused = [...this.unused.slice(-MOST_CANDIDATES), access];
      else {
        const read = access.kind === "replace" ? this.basisOf(access, at) : undefined;
        if (read) this.pairs.push([read.sent, access.sent]);
        this.unused = this.unused.filter((one) => one !== read);
        this.last = access;
      }
    }
  }

  private basisOf(write: Access, at: number): Access | undefined {
    const candidates = this.unused.filter(({ item }) => {
      const age = write.item.arrivedAt - item.answeredAt;
      return age >= 0 && age < FORGET_MS;
    });
    const isFresh = ({ event }: Access) => event.seq > (this.last?.event.seq ?? -1);
    const preferred = (reads: readonly Access[]) => {
      const own = reads.filter((read) => sameConnection(read, write));
      return this.likeliest(own.length > 0 ? own : reads, write, at);
    };
    const fresh = preferred(candidates.filter(isFresh));
    if (fresh && !this.isDoubtful(fresh, write, at)) return fresh;
    const stale = candidates.filter((read) => !isFresh(read) && this.showsRace(read, write));
    const fitting = stale.filter((read) => this.fits(read, write));
    return preferred(fitting) ?? preferred(stale) ?? fresh;
  }

  /**
   * The latest read is the likeliest, but threads that read the same together tend to write in the same order.
   * That is not relied on if this write overtook another, which may have only the earlier reads to choose from.
   */
  private likeliest(reads: readonly Access[], write: Access, at: number): Access | undefined {
    const latest = reads.at(-1);
    if (!latest || this.isUnderOneLock(latest, write)) return latest;
    const overtook = this.accesses.some(
      ({ kind, item }, other) => other > at && kind === "replace" && item.arrivedAt < write.item.arrivedAt,
    );
    const since = latest.item.answeredAt - (overtook ? 0 : TOGETHER_MS);
    return reads.find(({ value, item }) => value === latest.value && item.answeredAt >= since);
  }

  private fits(read: Access, write: Access): boolean {
    return stepFrom(read.value, write.value) === this.step;
  }

  /** Whether an up-to-date read is more likely another thread's than the writer's. */
  private isDoubtful(read: Access, write: Access, at: number): boolean {
    if (this.fits(read, write) || this.isUnderOneLock(read, write)) return false;
    if (this.step !== undefined && read.value === write.value) return true;
    const next = this.accesses[at + 1];
    return !sameConnection(read, write) && next?.kind === "replace" && sameConnection(next, read);
  }

  private isUnderOneLock(read: Sent, write: Sent): boolean {
    return this.holders.some(
      ({ take, lost, release }) =>
        !lost && take.event.seq < read.event.seq && write.event.seq < (release?.event.seq ?? Infinity),
    );
  }

  /** Whether the wire shows that `write` followed from `read`, though somebody else wrote in between. */
  private showsRace(read: Access, write: Access): boolean {
    const { last, accesses } = this;
    // Two threads that both fill an empty cache lose nothing. Two that both start a count do.
    if (!last || (read.value === null && !startsData(write, last))) return false;
    const isOn = (one: Access, kind: Access["kind"]) =>
      accesses.some((other) => other.kind === kind && sameConnection(other, one));
    // One writer that never reads, such as a gauge's, may well store the same number twice.
    if (this.fits(read, write))
      return isOn(write, "read") || isOn(read, "replace") || !sameConnection(last, write);
    if (!sameConnection(read, write) || this.looksLikeReset(read, write)) return false;
    const since = accesses.slice(accesses.indexOf(read) + 1, accesses.indexOf(write));
    // A client that connects for one command, as redis-cli does, is no sign of a pool.
    const isReused = (sent: Sent) => accesses.some((one) => one.sent !== sent && sameConnection(one, sent));
    const isPooled = this.pairs.some((pair) => !sameConnection(...pair) && pair.every(isReused));
    if (!isPooled && !since.some((one) => sameConnection(one, read))) return true;
    return this.pairs.some((pair) => overlap(pair[0], read) && !this.isUnderOneLock(...pair));
  }

  /** Somebody who looked at a value may later put it back, or set another by hand, long after any thread would. */
  private looksLikeReset(read: Access, write: Access): boolean {
    const pause = ([one, other]: readonly [Sent, Sent]) => other.item.arrivedAt - one.item.answeredAt;
    const usual = Math.max(BY_HAND_MS, ...this.pairs.map((pair) => 3 * pause(pair)));
    return stepFrom(read.value, write.value) === 0 || pause([read, write]) > usual;
  }
}

/** Whether a write to a missing key makes data that another such write would erase, rather than a copy of something. */
function startsData({ value, event }: Access, last: Access): boolean {
  return value === "1" || (value !== last.value && event.writes.every(({ ttl }) => ttl === null));
}

/** Pairs of a read and the write that followed from it. */
export function updatesOf(commands: readonly Sent[], locks: ReadonlySet<string>, holders: readonly Holder[]) {
  return accessesByCell(commands, locks).flatMap((accesses) => new Pairing(accesses, holders).pairs);
}
