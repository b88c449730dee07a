import type { LessonPlan } from "../lesson.ts";

export default {
  title: { en: "Locking twice", zh: "可重入锁" },
  variants: [
    { name: "set-nx", expectations: [{ faults: {}, breaks: ["deadlock"] }] },
    { name: "redisson", expectations: [{ faults: {}, breaks: [] }] },
  ],
  stepThreads: 2,
  challengeVariant: "set-nx",
  faults: {},
  fix: { lesson: "reentrant-lock", variant: "redisson", faults: {} },
} satisfies LessonPlan;
