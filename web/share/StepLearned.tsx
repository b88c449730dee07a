import { useMemo, useState } from "react";
import type { Learned } from "../../engine/trace/learned.ts";
import type { Trace } from "../../engine/trace/trace.ts";
import Step from "../step/Step.tsx";

/** Step over what a search learned of a real program. Its position is not kept, since no link could hold the program. */
export default function StepLearned({
  trace,
  learned,
}: {
  readonly trace: Trace;
  readonly learned: Learned;
}) {
  const [steps, setSteps] = useState<string>();
  const { subject, setup } = trace;
  const source = useMemo(() => ({ kind: "learned", subject, setup }) as const, [subject, setup]);
  return <Step source={source} faults={learned.faults} steps={steps} onSteps={setSteps} />;
}
