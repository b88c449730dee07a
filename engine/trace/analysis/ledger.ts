import type { EventOf } from "../event.ts";
import type { Trace } from "../trace.ts";
import { cellAddress, type Lineage, type Revision } from "./lineage.ts";
import { seriesOf } from "./series.ts";

export interface Balance {
  readonly seq: number;
  readonly actual: number;
  /** What it would be if each thread that has paid, or said so, had been charged exactly once. */
  readonly due: number;
}

/** Why the balance is not what is due. The entries' amounts add up to `actual − due` at the end. */
export interface Entry {
  readonly kind: "lost" | "repeated" | "miscounted" | "unbacked" | "unreported";
  readonly seq: number;
  readonly thread: number;
  readonly amount: number;
  /** The writes of `thread` that it is about. */
  readonly writes: readonly Revision[];
}

export type Standing = "paid" | "unpaid" | "crashed-paid" | "crashed-unpaid" | "running";

export interface Books {
  readonly key: string;
  readonly amount: number;
  /** A row for the start, with a `seq` of −1, and one for each change. */
  readonly balances: readonly Balance[];
  readonly entries: readonly Entry[];
  /** By thread. */
  readonly standings: readonly Standing[];
}

const numberIn = (revision: Revision | undefined) => Number(revision?.value ?? 0);
/** Rounded, so that amounts such as 0.1 add up. */
export const rounded = (amount: number) => Number(amount.toFixed(6));
const chargeOf = (revision: Revision) => rounded(numberIn(revision.parent) - numberIn(revision));

/** Undefined for a scenario with no ledger, or one whose key does not hold a number. */
export function booksOf({ subject, events }: Trace, lineage: Lineage): Books | undefined {
  if (!subject.ledger) return undefined;
  const { key, amount, counted } = subject.ledger;
  const revisions = lineage.get(cellAddress(0, { key })) ?? [{ key, seq: -1, value: null }];
  if (revisions.some((revision) => !Number.isFinite(numberIn(revision)))) return undefined;

  const charges = new Map<number, Revision[]>();
  for (const revision of revisions) {
    if (revision.event && chargeOf(revision)) seriesOf(charges, revision.event.thread).push(revision);
  }
  const ends = new Map(events.flatMap((event) => (event.kind === "end" ? [[event.thread, event]] : [])));

  const entries: Entry[] = [];
  const owed = new Map<number, number>();
  const standings = Array.from({ length: subject.threads }, (_, thread) => {
    const account = accountOf(thread, charges.get(thread) ?? [], ends.get(thread), { amount, counted });
    for (const entry of account.entries) entries.push(entry);
    if (account.dueFrom !== undefined) owed.set(account.dueFrom, amount);
    return account.standing;
  });

  const written = new Map(revisions.map((revision) => [revision.seq, numberIn(revision)]));
  let last: Balance = { seq: -1, actual: numberIn(revisions[0]), due: numberIn(revisions[0]) };
  const balances = [last];
  for (const { seq } of events) {
    if (!written.has(seq) && !owed.has(seq)) continue;
    last = { seq, actual: written.get(seq) ?? last.actual, due: rounded(last.due - (owed.get(seq) ?? 0)) };
    balances.push(last);
  }
  return { key, amount, balances, standings, entries: entries.sort((a, b) => a.seq - b.seq) };
}

/** One thread's account. A thread that crashed owes only what it turns out to have paid. */
function accountOf(
  thread: number,
  charges: readonly Revision[],
  end: EventOf<"end"> | undefined,
  { amount, counted }: { readonly amount: number; readonly counted: string },
) {
  const entries: Entry[] = [];
  const enter = (kind: Entry["kind"], seq: number, amount: number, ...writes: Revision[]) =>
    entries.push({ kind, seq, thread, amount, writes });
  const kept = charges.filter((charge) => !charge.erasedBy);
  const first = kept[0] ?? charges[0];
  const standing = standingOf(end, counted, kept.length > 0);
  const owes = standing === "paid" || standing === "crashed-paid" || (standing === "running" && !!first);

  if (!owes) {
    const net = rounded(kept.reduce((sum, charge) => sum + chargeOf(charge), 0));
    if (end && net) enter("unreported", end.seq, -net, ...kept);
    return { standing, entries, dueFrom: undefined };
  }
  if (!first) enter("unbacked", end?.seq ?? 0, amount);
  else if (first.erasedBy) enter("lost", first.erasedBy.seq, amount, first);
  else {
    if (chargeOf(first) !== amount) enter("miscounted", first.seq, rounded(amount - chargeOf(first)), first);
    for (const again of kept.slice(1)) {
      enter(
        chargeOf(again) === amount ? "repeated" : "miscounted",
        again.seq,
        -chargeOf(again),
        first,
        again,
      );
    }
  }
  return { standing, entries, dueFrom: (first ?? end)?.seq };
}

function standingOf(end: EventOf<"end"> | undefined, counted: string, charged: boolean): Standing {
  if (!end) return "running";
  if (end.status === "crashed") return charged ? "crashed-paid" : "crashed-unpaid";
  return end.status === "returned" && end.value === counted ? "paid" : "unpaid";
}
