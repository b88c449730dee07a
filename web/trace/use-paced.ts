import { useEffect, useState } from "react";
import type { Trace } from "../../engine/trace/trace.ts";

const SMALL = 1000;
const GROWTH = 1.4;
const QUIET_MS = 400;

export const isStreaming = (trace: Trace) => trace.mode === "race" && !trace.ending;

/**
 * Limits how often a long, still growing trace is analysed. A new version is shown only once the trace has
 * grown by a fixed share or stopped changing, so all versions together cost a few times what the last one does.
 */
export function usePaced(trace: Trace): Trace {
  const [shown, setShown] = useState(trace);
  const known = shown.events.length;
  const waits =
    isStreaming(trace) &&
    trace.subject === shown.subject &&
    known > SMALL &&
    trace.events.length < known * GROWTH;
  if (!waits && shown !== trace) setShown(trace);
  useEffect(() => {
    if (!waits) return;
    const timer = setTimeout(() => setShown(trace), QUIET_MS);
    return () => clearTimeout(timer);
  }, [trace, waits]);
  return waits ? shown : trace;
}
