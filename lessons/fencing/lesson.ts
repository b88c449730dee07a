import type { LessonPlan } from "../lesson.ts";

export default {
  title: { en: "Fencing tokens", zh: "隔离令牌" },
  variants: [
    {
      name: "write-only",
      raceFault: { kind: "pause", after: 2, ms: 300, params: { work: 200 } },
      expectations: [
        { faults: {}, breaks: [] },
        { faults: { pause: 1 }, breaks: ["check"] },
      ],
    },
    {
      name: "read-and-write",
      raceFault: { kind: "pause", after: 2, ms: 300, params: { work: 200 } },
      strategy: { en: "Lock with fencing", zh: "锁加隔离令牌" },
      expectations: [{ faults: { pause: 1 }, breaks: [] }],
    },
  ],
  stepThreads: 2,
  challengeVariant: "write-only",
  faults: { pause: 1 },
  fix: { lesson: "fencing", variant: "read-and-write", faults: { pause: 1 } },
} satisfies LessonPlan;
