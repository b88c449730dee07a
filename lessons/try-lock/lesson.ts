import type { LessonPlan } from "../lesson.ts";

export default {
  title: { en: "Try once, then skip", zh: "只试一次，抢不到就跳过" },
  variants: [
    { name: "default", expectations: [{ faults: {}, breaks: [] }] },
    { name: "always-success", expectations: [{ faults: {}, breaks: ["check"] }] },
  ],
  stepThreads: 2,
  challengeVariant: "always-success",
  faults: {},
  fix: { lesson: "try-lock", variant: "default", faults: {} },
} satisfies LessonPlan;
