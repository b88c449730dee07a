import type { LessonPlan } from "../lesson.ts";

export default {
  title: { en: "Releasing with DEL", zh: "直接 DEL 释放锁" },
  variants: [
    {
      name: "del",
      raceFault: { kind: "pause", after: 3, ms: 300 },
      expectations: [
        { faults: {}, breaks: [] },
        { faults: { pause: 1 }, breaks: ["foreign-release"] },
      ],
    },
    {
      name: "owner-check",
      raceFault: { kind: "pause", after: 3, ms: 300 },
      expectations: [{ faults: { pause: 1 }, breaks: [] }],
    },
  ],
  stepThreads: 3,
  challengeVariant: "del",
  faults: { pause: 1 },
  fix: { lesson: "plain-del", variant: "owner-check", faults: { pause: 1 } },
} satisfies LessonPlan;
