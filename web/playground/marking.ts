import type { FaultBudget } from "../../engine/schedule/faults.ts";
import type { SearchReport } from "../../engine/search/report.ts";
import type { Lesson } from "../../lessons/lesson.ts";
import type { CodeSource, ProgramSource } from "../worker/source.ts";

export const EXERCISE_THREADS = 3;

export interface Marking {
  /** With no fault, judged on everything; then with the faults that the lesson's own fix survives, if any. */
  readonly searches: readonly SearchReport[];
  /** With no fault, the outcomes that the lesson's own fix never has. Code that skips the work is safe, but has these. */
  readonly strayOutcomes: readonly unknown[];
  readonly expectedOutcomes: readonly unknown[];
  readonly passed: boolean;
}

type Search = (source: ProgramSource, faults: FaultBudget) => Promise<SearchReport>;

export const exerciseSource = (code: string, lesson: string, strict: boolean): CodeSource => ({
  kind: "code",
  code,
  threads: EXERCISE_THREADS,
  exercise: { lesson, strict },
});

export async function grade(code: string, { id, fix }: Lesson, search: Search): Promise<Marking> {
  const searches: SearchReport[] = [];
  for (const faults of Object.keys(fix.faults).length > 0 ? [{}, fix.faults] : [{}]) {
    const source = exerciseSource(code, id, searches.length === 0);
    searches.push(await search(source, faults));
  }
  const model = await search(
    { kind: "lesson", lesson: fix.lesson, variant: fix.variant, threads: EXERCISE_THREADS },
    {},
  );
  const expectedOutcomes = model.outcomes.map(({ value }) => value);
  const strayOutcomes = (searches[0]?.outcomes ?? [])
    .map(({ value }) => value)
    .filter(
      (value) => !expectedOutcomes.some((expected) => JSON.stringify(expected) === JSON.stringify(value)),
    );
  const passed = strayOutcomes.length === 0 && searches.every(({ verdict }) => verdict === "holds");
  return { searches, strayOutcomes, expectedOutcomes, passed };
}
