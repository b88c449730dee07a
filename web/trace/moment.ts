import type { Analysis } from "../../engine/trace/analysis/analyse.ts";
import type { Narrator } from "../../engine/trace/analysis/narrator.ts";
import { countBefore, lastBefore } from "../../engine/trace/analysis/series.ts";
import { threadName } from "../../engine/trace/analysis/spelling.ts";
import type { TraceEvent } from "../../engine/trace/event.ts";
import type { Mark } from "./layout/marks.ts";

/** What the cursor means: which event to look at, and what to say about it. */
export interface Moment {
  /** The event of the mark that the chart, the code and the details follow. */
  readonly event: TraceEvent | undefined;
  readonly sentence: string;
  readonly tone: "good" | "bad" | "plain";
}

export function momentAt(
  { trace, findings, gist, ledger }: Analysis,
  marks: readonly Mark[],
  words: Narrator,
  cursor: number,
): Moment {
  const atEnd = cursor >= trace.events.length;
  const latest = lastBefore(marks, cursor);
  const markedBy = (seq: number) => {
    const event = trace.events[seq];
    const lane = event && "thread" in event ? event.thread : undefined;
    return marks.findLast((mark) => mark.seq <= seq && (lane === undefined || mark.lane === lane));
  };
  if (atEnd && (trace.ending || trace.verdict === "broken")) {
    // A finished run rests on its evidence, not on its last command.
    const evidence = trace.ending && trace.verdict === "broken" ? gist.at(-1) : undefined;
    const mark = (evidence && markedBy(evidence.seq)) ?? latest;
    return {
      event: trace.events[mark?.seq ?? -1],
      sentence: words.summary(),
      tone: trace.verdict === "holds" ? "good" : "bad",
    };
  }

  const event = trace.events[latest?.seq ?? -1];
  const upTo = (seq: number) => countBefore(findings, seq, (finding) => finding.seq);
  const here = findings.slice(upTo(latest?.seq ?? 0), upTo(cursor));
  const finding = here.find(({ tone }) => tone === "bad") ?? here[0];
  const plain = event
    ? `${"thread" in event ? `${threadName(event.thread)}: ` : ""}${words.event(event)}`
    : "";
  const broken = trace.violations.some(({ judged, seq }) => judged && seq < cursor);
  const wrong = trace.verdict !== "holds" && (ledger?.entries[0]?.seq ?? cursor) < cursor;
  return {
    event,
    sentence: finding ? words.explain(finding) : plain,
    tone: broken || wrong ? "bad" : "plain",
  };
}
