import type { LessonPlan } from "../lesson.ts";

export default {
  title: { en: "The lost update", zh: "丢失更新" },
  variants: [
    {
      name: "default",
      strategy: { en: "No protection", zh: "不加保护" },
      expectations: [{ faults: {}, breaks: ["check"] }],
    },
  ],
  stepThreads: 2,
  challengeVariant: "default",
  faults: {},
  fix: { lesson: "set-nx-lock", variant: "default", faults: {} },
} satisfies LessonPlan;
