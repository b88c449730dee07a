import type { LessonPlan } from "../lesson.ts";

export default {
  title: { en: "Two locks, two orders", zh: "两把锁，两种顺序" },
  variants: [
    { name: "any-order", expectations: [{ faults: {}, breaks: ["check", "deadlock"] }] },
    {
      name: "sorted",
      expectations: [
        { faults: {}, breaks: [] },
        { faults: {}, threads: 3, breaks: [] },
      ],
    },
  ],
  stepThreads: 2,
  challengeVariant: "any-order",
  faults: {},
  fix: { lesson: "deadlock", variant: "sorted", faults: {} },
} satisfies LessonPlan;
