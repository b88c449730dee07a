/**
 * Keeps the books of a scenario's `ledger`, event by event and without looking ahead.
 *
 * A thread owes one deduction from its first write until it ends, and after that if it reported success. One
 * that crashed, threw or got stuck after writing told nobody anything, so its deduction may count or not.
 */
import type { EventOf, TraceEvent } from "../event.ts";
import type { Ledger, Trace } from "../trace.ts";
import { cellAddress, type Lineage, type Revision } from "./lineage.ts";

export interface Balance {
  readonly seq: number;
  readonly actual: number;
  /** What it would be if each thread that owes a deduction had been charged exactly once. */
  readonly due: number;
}

/** An event that wrote the ledger's key, or that changed what is due. */
export interface Entry extends Balance {
  /** How much it widened the gap `actual − due`. */
  readonly widening: number;
  readonly event: TraceEvent;
  readonly write: Revision | undefined;
  /** The last earlier write in which the same thread changed the balance. */
  readonly earlier: Revision | undefined;
}

/** What a thread told its caller. */
export type Claim = "paid" | "unpaid" | "unknown";

export interface Books extends Ledger {
  /** A row for the start, with a `seq` of −1, and then the entries. */
  readonly balances: readonly Balance[];
  readonly entries: readonly Entry[];
  /** By thread. A thread that has not ended has none. */
  readonly claims: ReadonlyMap<number, Claim>;
}

const numberIn = (revision: Revision | undefined) => Number(revision?.value ?? 0);

/** Rounded, so that amounts such as 0.1 add up. */
export const rounded = (amount: number) => Number(amount.toFixed(6));

export const chargeOf = (revision: Revision) => rounded(numberIn(revision.parent) - numberIn(revision));

export const gapOf = ({ actual, due }: Balance) => rounded(actual - due);

function claimOf({ status, value }: EventOf<"end">, counted: string): Claim {
  if (status !== "returned") return "unknown";
  return value === counted ? "paid" : "unpaid";
}

/** Undefined for a scenario with no ledger, or one whose key does not hold a number. */
export function booksOf({ subject: { ledger }, events }: Trace, lineage: Lineage): Books | undefined {
  if (!ledger) return undefined;
  const revisions = lineage.get(cellAddress(0, ledger)) ?? [];
  if (revisions.some((revision) => !Number.isFinite(numberIn(revision)))) return undefined;

  const start = numberIn(revisions[0]);
  const writes = new Map(revisions.map((revision) => [revision.seq, revision]));
  const accounts = new Map<number, { readonly charged: number; readonly write: Revision }>();
  const claims = new Map<number, Claim>();
  /** The threads that owe a deduction, and those whose deduction may count or not. */
  const [owing, doubtful] = [new Set<number>(), new Set<number>()];
  const entries: Entry[] = [];
  const opening: Balance = { seq: -1, actual: start, due: start };

  for (const event of events) {
    const write = writes.get(event.seq);
    if (!write && event.kind !== "end") continue;
    const thread = "thread" in event ? event.thread : -1;
    const before = accounts.get(thread);
    if (write?.event && chargeOf(write))
      accounts.set(thread, { charged: rounded((before?.charged ?? 0) + chargeOf(write)), write });
    if (event.kind === "end") claims.set(thread, claimOf(event, ledger.counted));

    const [claim, charged] = [claims.get(thread), !!accounts.get(thread)?.charged];
    if (claim ? claim === "paid" : charged) owing.add(thread);
    else owing.delete(thread);
    if (claim === "unknown" && charged) doubtful.add(thread);

    const last = entries.at(-1) ?? opening;
    const actual = write ? numberIn(write) : last.actual;
    const bounds = [owing.size, owing.size + doubtful.size].map((count) => start - count * ledger.amount);
    const due = rounded(Math.min(Math.max(actual, Math.min(...bounds)), Math.max(...bounds)));
    const balance = { seq: event.seq, actual: rounded(actual), due };
    if (!write && due === last.due) continue;
    const widening = rounded(gapOf(balance) - gapOf(last));
    entries.push({ ...balance, widening, event, write, earlier: before?.write });
  }
  return { ...ledger, balances: [opening, ...entries], entries, claims };
}
