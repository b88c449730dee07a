import { cellName } from "./commands.ts";
import { type Finding, finding } from "./finding.ts";
import type { Books, Entry } from "./ledger.ts";
import type { Revision } from "./lineage.ts";
import type { RunRecord } from "./record.ts";

export const shown = (revision: Pick<Revision, "value"> | undefined) => revision?.value ?? "nil";

/** Stale read, then the write that it spoils, then the write that was erased. */
export function lostUpdate(erased: Revision, by: Revision): Finding {
  const resent = by.read?.replyLost && by.read.writes.length > 0;
  const order = resent ? "resent" : (by.read?.seq ?? 0) < erased.seq ? "between" : "absent";
  return finding(
    "lost-update",
    "bad",
    { seq: by.seq, thread: by.event?.thread },
    { key: cellName(by), read: shown(by.parent), erased: shown(erased), written: shown(by), order },
    { other: erased.event?.thread, evidence: [by.read?.seq, erased.seq] },
  );
}

/** One finding for each entry, so that every missing or doubled amount has an event to point at. */
export function ledgerFindings(record: RunRecord): Finding[] {
  const { ledger } = record;
  return ledger?.entries.map((entry) => ({ ...explain(entry, ledger, record), amount: entry.amount })) ?? [];
}

function explain(entry: Entry, { key, amount }: Books, { activities }: RunRecord): Finding {
  const [first] = entry.writes;
  const last = entry.writes.at(-1);
  const evidence = entry.writes.map(({ seq }) => seq).filter((seq) => seq < entry.seq);
  if (first?.erasedBy) return lostUpdate(first, first.erasedBy);
  switch (entry.kind) {
    case "repeated": {
      const why = first?.event?.replyLost ? "resent" : "other";
      return finding("repeated", "bad", entry, { amount, why }, { evidence });
    }
    case "miscounted":
      return finding("miscounted", "bad", entry, {
        key,
        amount,
        before: shown(last?.parent),
        after: shown(last),
      });
    case "unreported":
      return finding("unreported", "bad", entry, { key, amount: -entry.amount }, { evidence });
    default: {
      const { events = [], end } = activities[entry.thread] ?? {};
      const tried = events.findLast((event) => event.kind === "command");
      return finding(
        "unbacked",
        "bad",
        entry,
        { key, result: String(end?.value) },
        { evidence: [tried?.seq] },
      );
    }
  }
}
