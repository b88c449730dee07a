import { lazy, useMemo } from "react";
import type { Subject } from "../../engine/trace/trace.ts";
import type { LessonSource } from "../worker/source.ts";
import type { WorkbenchProps } from "./props.ts";
import { paramsFor } from "./subject.ts";

const Step = lazy(() => import("../step/Step.tsx"));
const Explore = lazy(() => import("../explore/Explore.tsx"));

interface Props extends WorkbenchProps {
  readonly subject: Subject;
  readonly code: string;
}

/** The two modes that run in the browser, on the model of Redis. */
export function ModelPanel({ selection, subject, code, faults, onChange, onBroken, onSearched }: Props) {
  const { lesson, variant, mode, steps } = selection;
  const { threads } = subject;
  const key = JSON.stringify({
    kind: "lesson",
    lesson,
    variant,
    threads,
    params: paramsFor(selection, subject),
  });
  const source = useMemo((): LessonSource => JSON.parse(key), [key]);
  const shared = { source, code, faults };

  return mode === "step" ? (
    <Step
      key={key}
      {...shared}
      steps={steps}
      onSteps={(steps) => onChange({ steps }, { replace: true })}
      onBroken={onBroken}
    />
  ) : (
    <Explore
      key={key}
      {...shared}
      faults={selection.faults ?? faults}
      onFaults={(faults) => onChange({ faults })}
      onOpen={(steps) => onChange({ mode: "step", threads, steps })}
      onReport={onSearched}
    />
  );
}
