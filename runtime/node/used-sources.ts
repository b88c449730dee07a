import type { Trace } from "../../engine/trace/trace.ts";

/** Traces get passed around, so one carries only the files that its events point at, never a file of settings. */
export function withUsedSources(trace: Trace): Trace {
  const { origin } = trace.subject;
  if (origin.kind !== "file") return trace;
  const used = new Set([origin.name, ...trace.events.map((event) => "place" in event && event.place?.file)]);
  const sources = Object.fromEntries(Object.entries(origin.sources).filter(([file]) => used.has(file)));
  return { ...trace, subject: { ...trace.subject, origin: { ...origin, sources } } };
}
