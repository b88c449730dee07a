import * as z from "zod/mini";
import { createStored } from "../storage/stored.ts";

export const MILESTONES = ["predicted", "broke", "searched"] as const;

export type Milestone = (typeof MILESTONES)[number];

export const progressSchema = z.object({
  version: z.literal(1),
  /** By lesson id. */
  lessons: z.record(z.string(), z.array(z.enum(MILESTONES))),
});

export type Progress = z.infer<typeof progressSchema>;

export const NO_PROGRESS: Progress = { version: 1, lessons: {} };

export const progress = createStored("racelab.progress", progressSchema, NO_PROGRESS);

export const hasReached = ({ lessons }: Progress, lesson: string, milestone: Milestone): boolean =>
  lessons[lesson]?.includes(milestone) ?? false;

export const isFinished = (saved: Progress, lesson: string): boolean =>
  MILESTONES.every((milestone) => hasReached(saved, lesson, milestone));

export function reach(lesson: string, milestone: Milestone): void {
  const saved = progress.get();
  if (hasReached(saved, lesson, milestone)) return;
  progress.set({
    ...saved,
    lessons: { ...saved.lessons, [lesson]: [...(saved.lessons[lesson] ?? []), milestone] },
  });
}
