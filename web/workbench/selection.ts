import type { Params } from "../../engine/scenario/scenario.ts";
import type { FaultBudget } from "../../engine/schedule/faults.ts";

export const MODES = ["race", "step", "explore"] as const;
export const SHOWS = ["run", "compare", "repeat"] as const;
export const STAGES = ["predict", "race", "break", "why", "fix", "search"] as const;

export type Mode = (typeof MODES)[number];
export type Stage = (typeof STAGES)[number];

/** One scenario of the catalog. */
export interface Choice {
  readonly lesson: string;
  readonly variant: string;
}

/** What the workbench shows. It is plain JSON, and all of it fits in the page's address. */
export interface Selection extends Choice {
  readonly mode: Mode;
  /** What Race runs. While this is undefined, Race shows the start line. */
  readonly show?: (typeof SHOWS)[number] | undefined;
  /** Which of several runs is open: a column of the comparison, or a bar of the histogram. */
  readonly opened?: string | undefined;
  readonly threads?: number | undefined;
  /** Race's number of threads, while Step or Explore runs fewer. */
  readonly crowd?: number | undefined;
  readonly jitter?: number | undefined;
  /** The parameters that the user has set. Each scenario is given only those that it declares. */
  readonly params: Params;
  /** Race leaves out the variant's fault. */
  readonly fault?: "off" | undefined;
  /** The lesson whose fix this is, which may race it with its own fault. The page sets it; the address does not. */
  readonly fixOf?: string | undefined;
  /** The budget that the user has chosen in Explore. */
  readonly faults?: FaultBudget | undefined;
  /** Step's schedule, encoded for a link. */
  readonly steps?: string | undefined;
  /** Where the lesson's guide stands. */
  readonly stage?: Stage | undefined;
}

/** With `replace`, the change adds no entry to the browser's history. It is for Step's schedule alone. */
export type ChangeSelection = (patch: Partial<Selection>, options?: { readonly replace?: boolean }) => void;

/** More threads than this suit a live race, but are too many to step through or search. */
const MOST_THREADS_CARRIED = 12;

export const isSameChoice = (a: Choice, b: Choice): boolean =>
  a.lesson === b.lesson && a.variant === b.variant;

const isCrowded = ({ mode, threads = 0 }: Selection) => mode === "race" && threads > MOST_THREADS_CARRIED;

/** What Step would run for this selection. */
const programOf = (selection: Selection) => {
  const { lesson, variant, threads, params } = selection;
  return JSON.stringify([lesson, variant, isCrowded(selection) ? undefined : threads, params]);
};

/** Sets a crowd of threads aside on leaving Race, and brings it back on return, unless the user has chosen another number. */
function threadsAfter(before: Selection, patch: Partial<Selection>): Pick<Selection, "threads" | "crowd"> {
  const { threads, crowd } = before;
  const racing = (patch.mode ?? before.mode) === "race";
  if (racing || ("threads" in patch && !patch.mode)) return { threads: crowd ?? threads, crowd: undefined };
  return isCrowded(before) ? { threads: undefined, crowd: threads } : { threads, crowd };
}

/** Applies a change. A schedule is dropped when the program that it was made for changes. */
export function patched(before: Selection, patch: Partial<Selection>): Selection {
  const leavesLesson = (patch.lesson ?? before.lesson) !== before.lesson;
  const after = {
    ...before,
    ...threadsAfter(before, patch),
    ...(leavesLesson && { faults: undefined }),
    opened: undefined,
    ...patch,
  };
  return "steps" in patch || programOf(after) === programOf(before) ? after : { ...after, steps: undefined };
}
