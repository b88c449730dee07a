import type { Translate } from "../../text/catalog.ts";
import type { Analysis } from "./analyse.ts";
import type { Books } from "./ledger.ts";
import { cellAddress } from "./lineage.ts";
import type { en } from "./messages.en.ts";

type Say = Translate<keyof typeof en>;

const countOf = ({ standings }: Books, ...wanted: Books["standings"]) =>
  standings.filter((standing) => wanted.includes(standing)).length;

export function headlineAt(
  { trace, ledger, gist, findings }: Analysis,
  cursor: number,
  t: Say,
  complaint: (message: string) => string,
): string {
  const over = trace.ending !== undefined && cursor >= trace.events.length;
  const broken = trace.violations.filter(({ judged, seq }) => judged && (seq < cursor || over));
  const checked = broken.find(({ property }) => property === "check");
  const entries = ledger?.entries.filter(({ seq }) => seq < cursor) ?? [];
  const count = (kind: string) => entries.filter((entry) => entry.kind === kind).length;

  if (ledger && trace.verdict !== "holds" && (checked || broken.length === 0)) {
    const [lost, repeated, unbacked] = [count("lost"), count("repeated"), count("unbacked")];
    if (lost > 0 && over) return t("headline-lost", { lost, total: countOf(ledger, "paid") });
    if (lost > 0) return t("headline-losing", { lost });
    if (repeated > 0) return t("headline-repeated", { count: repeated });
    if (unbacked > 0) return t("headline-unbacked", { count: unbacked });
  }
  const [first] = checked && gist.length < 2 ? [checked] : broken;
  if (first?.property === "check") return complaint(first.message).replace(/^./, (one) => one.toUpperCase());
  if (first) return t(`headline-${first.property}`);
  if (!over) {
    const amiss = findings.some(({ tone, seq }) => tone === "bad" && seq < cursor);
    return t(amiss ? "headline-undecided" : "headline-so-far");
  }
  if (!ledger || entries.length > 0) {
    return t(trace.violations.length + entries.length > 0 ? "headline-judged" : "headline-holds");
  }
  return t("headline-paid", { paid: countOf(ledger, "paid"), total: trace.subject.threads });
}

/** What can truly be said for a run that holds. */
export function reassurance({ trace, ledger, activities, lineage, gist }: Analysis, t: Say): string[] {
  const sentences: string[] = [];
  const overlapped = trace.violations.some(({ property }) => property === "two-holders");
  const locked = activities.some(({ intervals }) => intervals.some(({ kind }) => kind === "holding"));
  if (locked && !overlapped) sentences.push(t("one-at-a-time"));
  if (ledger?.entries.length === 0 && ledger.balances.length > 1 && gist.length === 0) {
    const revisions = lineage.get(cellAddress(0, ledger)) ?? [];
    const atomic = revisions.every(
      ({ event, read }) => !event || (!read && event.reads.includes(ledger.key)),
    );
    sentences.push(t(atomic && !locked ? "atomic" : "fresh-reads"));
  }
  const unpaid = ledger ? countOf(ledger, "unpaid") : 0;
  if (unpaid > 0) sentences.push(t("unpaid", { count: unpaid }));
  return sentences.length + gist.length > 0 ? sentences : [t("all-ended", { count: trace.subject.threads })];
}
