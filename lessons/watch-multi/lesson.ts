import type { LessonPlan } from "../lesson.ts";

export default {
  title: { en: "WATCH and retry", zh: "WATCH 与乐观重试" },
  variants: [
    {
      name: "own-connection",
      strategy: { en: "WATCH and MULTI", zh: "WATCH 加 MULTI" },
      expectations: [{ faults: {}, breaks: [] }],
    },
    { name: "shared-connection", expectations: [{ faults: {}, breaks: ["check"] }] },
  ],
  stepThreads: 2,
  searchThreads: 3,
  challengeVariant: "shared-connection",
  faults: {},
  fix: { lesson: "watch-multi", variant: "own-connection", faults: {} },
} satisfies LessonPlan;
