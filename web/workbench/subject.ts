import type { Scenario } from "../../engine/scenario/scenario.ts";
import { resolveSubject } from "../../engine/scenario/subject.ts";
import type { Subject } from "../../engine/trace/trace.ts";
import { lessonOf, raceFaultOf } from "../../lessons/catalog.ts";
import type { RaceFault } from "../../lessons/lesson.ts";
import type { Selection } from "./selection.ts";

/** The fault that a live race of this selection injects. */
function injectedFault(selection: Selection): RaceFault | undefined {
  return selection.mode === "race" && selection.fault !== "off" ? raceFaultOf(selection) : undefined;
}

/** The user's parameters, less those that this subject does not take. */
export function paramsFor({ params }: Selection, subject: Subject) {
  return Object.fromEntries(Object.entries(params).filter(([name]) => name in subject.params));
}

/** The scenario with the selection's settings, and its mode's defaults for the rest. */
export function subjectOf(selection: Selection, scenario: Scenario): Subject {
  const { lesson, variant, mode } = selection;
  const origin = { kind: "lesson", lesson, variant } as const;
  const threads = selection.threads ?? (mode === "race" ? undefined : lessonOf(lesson).stepThreads);
  const chosen = paramsFor(selection, resolveSubject(scenario, origin, { threads }));
  return resolveSubject(scenario, origin, {
    threads,
    params: { ...injectedFault(selection)?.params, ...chosen },
  });
}
