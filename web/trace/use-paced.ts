import { useEffect, useState } from "react";
import type { Trace } from "../../engine/trace/trace.ts";

const SMALL = 1000;
const GROWTH = 1.4;
const QUIET_MS = 400;

export const isStreaming = (trace: Trace) => trace.mode === "race" && !trace.ending;

/**
 * The trace to show. A long one that is still streaming is taken up only when it has grown by a share of its
 * length or fallen quiet, so that analysing all its stages costs a few times what the last one does.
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
