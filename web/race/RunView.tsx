import { lazy, Suspense, useState } from "react";
import { resolveSubject } from "../../engine/scenario/subject.ts";
import type { Trace } from "../../engine/trace/trace.ts";
import { TraceView } from "../trace/TraceView.tsx";
import { scenarioFiles } from "../workbench/lesson-files.ts";
import type { ChangeSelection } from "../workbench/selection.ts";

const OpenInStep = lazy(() => import("../step/OpenInStep.tsx"));

interface Props {
  readonly trace: Trace;
  /** No more events will come, even if the trace has no ending. */
  readonly abandoned?: boolean;
  readonly onChange: ChangeSelection;
}

/** One live run of a lesson, played back beside its code. */
export function RunView({ trace, abandoned, onChange }: Props) {
  const [cursor, setCursor] = useState<number>();
  const { origin, threads, params } = trace.subject;
  if (origin.kind !== "lesson") return null;
  const { lesson, variant } = origin;
  const file = scenarioFiles.peek(lesson, variant);

  function openInStep(steps: string) {
    const defaults = resolveSubject(file?.scenario, origin, { threads }).params;
    const changed = Object.entries(params).filter(([name, value]) => value !== defaults[name]);
    onChange({ lesson, variant, threads, params: Object.fromEntries(changed), mode: "step", steps });
  }

  return (
    <TraceView
      trace={trace}
      source={file?.code}
      autoplay
      abandoned={abandoned}
      onCursor={setCursor}
      actions={
        <Suspense>
          {trace.ending && <OpenInStep trace={trace} cursor={cursor} onOpen={openInStep} />}
        </Suspense>
      }
    />
  );
}
