/** The way through a lesson: what the workbench shows at each stage. */
import type { FaultBudget } from "../../engine/schedule/faults.ts";
import type { Lesson } from "../../lessons/lesson.ts";
import { type Offer, offersOf } from "../workbench/offers.ts";
import { type Choice, isSameChoice, type Selection, type Stage } from "../workbench/selection.ts";

export const challengeOf = ({ id, challengeVariant }: Lesson): Choice => ({
  lesson: id,
  variant: challengeVariant,
});

export const fixOf = ({ fix }: Lesson): Choice => ({ lesson: fix.lesson, variant: fix.variant });

export function enter(lesson: Lesson, stage: Stage, from: Selection): Partial<Selection> {
  const fresh = {
    stage,
    threads: undefined,
    params: {},
    fault: undefined,
    faults: undefined,
    show: undefined,
  };
  switch (stage) {
    case "predict":
      return { ...fresh, ...challengeOf(lesson), mode: "race" };
    case "race":
      return { stage, ...challengeOf(lesson), mode: "race", show: "run" };
    case "break":
      return { ...fresh, ...challengeOf(lesson), mode: "step" };
    case "why":
      // Whatever the learner has just broken stays beside its explanation.
      return isSameChoice(from, challengeOf(lesson)) && (from.steps || from.show)
        ? { stage }
        : { ...enter(lesson, "race", from), stage };
    case "fix":
      return { ...fresh, ...fixOf(lesson), mode: "race", show: "run" };
    case "search":
      return { ...fresh, ...fixOf(lesson), mode: "explore" };
  }
}

/** A fix that lives in another lesson gets its button once it has been shown. */
export function offersAt(lesson: Lesson, selection: Selection): Offer[] {
  const own = offersOf(lesson.id);
  const { lesson: shown, variant } =
    selection.stage === "fix" || selection.stage === "search" ? fixOf(lesson) : selection;
  return shown === lesson.id ? own : [...own, { lesson: shown, variant, namedBy: "lesson" }];
}

/** Outside the challenge, Step allows any fault. */
export function faultsAt(lesson: Lesson, { stage, mode }: Selection): FaultBudget | undefined {
  if (mode === "step") return stage === "break" ? lesson.faults : undefined;
  return stage === "fix" || stage === "search" ? lesson.fix.faults : lesson.faults;
}

/** Whether a search allowed at least the faults that the fix must survive. */
export function covers(searched: FaultBudget, needed: FaultBudget): boolean {
  const allowed = new Map(Object.entries(searched));
  return Object.entries(needed).every(([fault, count]) => (allowed.get(fault) ?? 0) >= count);
}
