import { PROPERTIES } from "../property.ts";
import type { Trace } from "../trace.ts";
import { judge } from "../violations.ts";
import { TraceFileError } from "./error.ts";
import { MAX_CLOCK_JUMPS, MAX_TRACE_NODES, MAX_TRACE_THREADS } from "./limits.ts";

/** Checks that the parts of a trace agree with one another, which the schema cannot express. */
export function checkConsistency(trace: Trace): void {
  const { subject, events, ending, violations } = trace;
  const { threads, nodes } = subject;
  const counts = [
    ["threads", threads, MAX_TRACE_THREADS],
    ["nodes", nodes, MAX_TRACE_NODES],
    ["violations", violations.length, PROPERTIES.length],
    ["jumps", events.filter(({ kind }) => kind === "clock-jump").length, MAX_CLOCK_JUMPS],
  ] as const;
  for (const [what, count, limit] of counts)
    if (count > limit) throw new TraceFileError("tooMany", { what, limit });

  const sizes = { thread: threads, node: nodes + 1, seq: Math.max(events.length, 1) };
  const check = (what: keyof typeof sizes, value: unknown, list: string, index: number) => {
    if (typeof value !== "number" || value < sizes[what]) return;
    throw new TraceFileError("outOfRange", { what, path: `${list}[${index}]` });
  };

  for (const [index, { seq }] of events.entries()) {
    if (seq !== index) throw new TraceFileError("outOfOrder", { index, seq });
  }
  const lists = { events, schedule: trace.schedule ?? [], setup: trace.setup, initial: trace.initial };
  for (const [list, items] of Object.entries(lists)) {
    for (const [index, item] of items.entries()) {
      if ("thread" in item) check("thread", item.thread, list, index);
      if ("node" in item) check("node", item.node, list, index);
    }
  }
  for (const [index, violation] of violations.entries()) {
    check("seq", violation.seq, "violations", index);
    for (const thread of violation.threads) check("thread", thread, "violations", index);
  }
  if (ending && ending.results.length !== threads) {
    throw new TraceFileError("results", { results: ending.results.length, threads });
  }
  // A replay that was cut short is "incomplete" whatever its events show.
  const found = judge(subject, events, ending, trace.initial).verdict;
  if (trace.verdict !== "incomplete" && trace.verdict !== found) {
    throw new TraceFileError("verdict", { claimed: trace.verdict, found });
  }
}
