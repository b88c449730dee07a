import type { LessonPlan } from "../lesson.ts";

export default {
  title: { en: "Overselling", zh: "超卖" },
  variants: [
    { name: "check-then-decr", expectations: [{ faults: {}, breaks: ["check"] }] },
    { name: "unguarded-script", expectations: [{ faults: {}, breaks: ["check"] }] },
    { name: "guarded-script", expectations: [{ faults: {}, breaks: [] }] },
  ],
  stepThreads: 2,
  challengeVariant: "check-then-decr",
  faults: {},
  fix: { lesson: "oversell", variant: "guarded-script", faults: {} },
} satisfies LessonPlan;
