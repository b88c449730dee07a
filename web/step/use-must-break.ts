import { useEffect, useState } from "react";
import { mustBreak } from "../worker/engine.ts";
import type { ProgramSource } from "../worker/source.ts";
import type { Snapshot } from "./snapshot.ts";

/** Whether a run that is under way and not yet broken can no longer end well. False until that is known. */
export function useMustBreak(source: ProgramSource, head: Snapshot | undefined): boolean {
  const [decided, setDecided] = useState<Snapshot>();
  useEffect(() => {
    if (!head || head.schedule.length === 0 || head.trace.verdict !== "incomplete") return;
    // If the worker has failed, the learner's next move reports that.
    mustBreak(source, head.schedule).then(
      (breaks) => breaks && setDecided(head),
      () => {},
    );
  }, [source, head]);
  return head !== undefined && decided === head;
}
