import * as z from "zod/mini";
import { createStored } from "../storage/stored.ts";
import { STAGES, type Stage } from "../workbench/selection.ts";

export const MILESTONES = ["predicted", "broke", "searched"] as const;

export type Milestone = (typeof MILESTONES)[number];

/** The stage at which each milestone is reached. The other stages only have to be seen. */
export const STAGE_OF = { predicted: "predict", broke: "break", searched: "search" } as const;

const byLesson = <T extends z.ZodMiniType>(value: T) => z.record(z.string(), value);

const predictionSchema = z.object({
  guess: z.string(),
  /** The choice that the first race after the guess bore out, or null for none. Absent until that race has ended. */
  answer: z.optional(z.nullable(z.string())),
});

const version1 = z.object({ version: z.literal(1), lessons: byLesson(z.array(z.enum(MILESTONES))) });

const version2 = z.extend(version1, {
  version: z.literal(2),
  seen: byLesson(z.array(z.enum(STAGES))),
  predictions: byLesson(predictionSchema),
});

export type Prediction = z.infer<typeof predictionSchema>;
export type Progress = z.infer<typeof version2>;

export const NO_PROGRESS: Progress = { version: 2, lessons: {}, seen: {}, predictions: {} };

export const progressSchema = z.union([
  version2,
  z.pipe(
    version1,
    z.transform(({ lessons }): Progress => ({ ...NO_PROGRESS, lessons })),
  ),
]);

export const progress = createStored("racelab.progress", progressSchema, NO_PROGRESS);

export const hasReached = ({ lessons }: Progress, lesson: string, milestone: Milestone): boolean =>
  lessons[lesson]?.includes(milestone) ?? false;

export const milestonesLeft = (saved: Progress, lesson: string): Milestone[] =>
  MILESTONES.filter((milestone) => !hasReached(saved, lesson, milestone));

export const isFinished = (saved: Progress, lesson: string): boolean =>
  milestonesLeft(saved, lesson).length === 0;

export function reach(lesson: string, milestone: Milestone): void {
  const saved = progress.get();
  if (hasReached(saved, lesson, milestone)) return;
  progress.set({
    ...saved,
    lessons: { ...saved.lessons, [lesson]: [...(saved.lessons[lesson] ?? []), milestone] },
  });
}

export function see(lesson: string, stage: Stage): void {
  const saved = progress.get();
  const seen = saved.seen[lesson] ?? [];
  if (!seen.includes(stage)) progress.set({ ...saved, seen: { ...saved.seen, [lesson]: [...seen, stage] } });
}

function keep(lesson: string, prediction: Prediction): void {
  const saved = progress.get();
  progress.set({ ...saved, predictions: { ...saved.predictions, [lesson]: prediction } });
}

export function predict(lesson: string, guess: string): void {
  keep(lesson, { guess });
  reach(lesson, "predicted");
}

/** Marks the guess against the first race that ends after it. Later races leave the mark as it is. */
export function markPrediction(lesson: string, answer: string | null): void {
  const prediction = progress.get().predictions[lesson];
  if (prediction && prediction.answer === undefined) keep(lesson, { ...prediction, answer });
}
