import type { LessonPlan } from "../lesson.ts";

export default {
  title: { en: "Check, then DEL", zh: "先检查，再 DEL" },
  variants: [
    {
      name: "two-commands",
      raceFault: { kind: "pause", after: 4, ms: 300 },
      expectations: [
        { faults: {}, breaks: [] },
        { faults: { pause: 1 }, breaks: ["foreign-release"] },
      ],
    },
    {
      name: "script",
      raceFault: { kind: "pause", after: 3, ms: 300 },
      expectations: [{ faults: { pause: 1 }, breaks: [] }],
    },
  ],
  stepThreads: 2,
  challengeVariant: "two-commands",
  faults: { pause: 1 },
  fix: { lesson: "get-then-del", variant: "script", faults: { pause: 1 } },
} satisfies LessonPlan;
