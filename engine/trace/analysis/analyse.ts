import type { Trace } from "../trace.ts";
import { dataFindings, endlessKeys } from "./data-findings.ts";
import { eventFindings } from "./event-findings.ts";
import type { Finding } from "./finding.ts";
import { guardFindings } from "./guard-findings.ts";
import { ledgerFindings } from "./ledger-findings.ts";
import { lockFindings } from "./lock-findings.ts";
import { type RunRecord, recordOf } from "./record.ts";
import { violationFinding } from "./violation-findings.ts";

export interface Analysis extends RunRecord {
  /** In the order in which they happened. */
  readonly findings: readonly Finding[];
  /** The few findings that explain the run, each cause before its effect. */
  readonly gist: readonly Finding[];
}

/** In a run that nothing broke, the defences that did their job, most telling first. */
const DEFENCES: readonly Finding["kind"][] = [
  "refused",
  "too-late",
  "resent",
  "lock-lost",
  "aborted",
  "renewed",
  "reentered",
  "woken",
  "quorum",
];

const analysed = new WeakMap<Trace, Analysis>();

export function analyse(trace: Trace): Analysis {
  const known = analysed.get(trace);
  if (known) return known;
  const record = recordOf(trace);
  const violations = trace.violations.map((violation) => violationFinding(record, violation));
  const damage = [
    ...ledgerFindings(record),
    ...(trace.verdict === "holds" ? [] : dataFindings(record)),
    ...endlessKeys(record),
  ];
  const rest = [...eventFindings(record), ...guardFindings(record), ...lockFindings(record)];
  const told = ({ kind, seq }: Finding) =>
    kind === "lock-lost" &&
    trace.violations.some((one) => one.property === "foreign-release" && one.seq === seq);
  const findings = [...rest.filter((one) => !told(one)), ...damage, ...violations].sort(
    (a, b) => a.seq - b.seq,
  );
  const analysis = { ...record, findings, gist: gistOf(trace, findings) };
  analysed.set(trace, analysis);
  return analysis;
}

export const isCheck = (one: Finding) => one.kind === "violation" && one.facts.violation.property === "check";

function gistOf({ verdict }: Trace, findings: readonly Finding[]): Finding[] {
  const bad = findings.filter(({ tone }) => tone === "bad");
  if (verdict === "holds" || bad.length === 0) {
    const [defence] = DEFENCES.flatMap((kind) => findings.find((one) => one.kind === kind) ?? []);
    return defence ? [defence] : [];
  }
  const breach = bad.find((one) => one.kind === "violation" && !isCheck(one));
  const harms = bad.filter(({ kind }) => kind !== "violation" && kind !== "lock-lost");
  const harm = harms.find((one) => one.kind !== "lost-update" || one.facts.order !== "absent") ?? harms[0];
  const checked = bad.find(isCheck);
  const effect = harm && (checked || !breach || harm.kind === "endless-key") ? harm : undefined;
  const opening =
    breach ?? findings.find((one) => one.kind === "violation" && one.cause && one.seq < (effect?.seq ?? 0));
  const unguarded = findings.find(({ kind, seq }) => kind === "watch-cleared" && seq === effect?.seq);
  const entries =
    breach?.kind === "violation" && breach.facts.violation.property === "two-holders" && !effect
      ? breach.threads.map((thread) =>
          findings.findLast(
            (one) => one.kind === "quorum" && one.threads[0] === thread && one.seq <= breach.seq,
          ),
        )
      : [];
  const chain = [opening?.cause, ...entries, opening === breach ? breach : undefined, unguarded, effect];
  const gist = chain.filter((one) => one !== undefined).sort((a, b) => a.seq - b.seq);
  return gist.length > 0 ? gist : bad.slice(0, 1);
}
