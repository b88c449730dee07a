import type { Trace } from "../../engine/trace/trace.ts";
import type { ResponseOf } from "./responses.ts";

/** The trace that began with `started`, after one more response. */
export function growTrace(trace: Trace, response: ResponseOf<"events" | "finished">): Trace {
  if (response.type === "events") return { ...trace, events: trace.events.concat(response.events) };
  const { ending, violations, verdict } = response;
  return { ...trace, ...(ending && { ending }), violations, verdict };
}
