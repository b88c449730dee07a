import type { LessonPlan } from "../lesson.ts";

export default {
  title: { en: "The old value comes back", zh: "旧值又回到了缓存" },
  variants: [
    {
      name: "plain",
      expectations: [
        { faults: {}, breaks: ["check"] },
        { faults: {}, threads: 3, breaks: ["check"] },
      ],
    },
    {
      name: "versioned",
      expectations: [
        { faults: {}, breaks: [] },
        { faults: {}, threads: 3, breaks: [] },
        { faults: {}, threads: 3, params: { work: 0 }, breaks: [] },
        { faults: { pause: 1 }, threads: 3, breaks: [] },
        { faults: { crash: 1 }, breaks: ["check"] },
      ],
    },
  ],
  stepThreads: 2,
  searchThreads: 4,
  challengeVariant: "plain",
  faults: {},
  fix: { lesson: "stale-cache", variant: "versioned", faults: { pause: 1 } },
} satisfies LessonPlan;
