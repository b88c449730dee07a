import type { LessonPlan } from "../lesson.ts";

export default {
  title: { en: "The retry that pays twice", zh: "重试导致重复扣款" },
  variants: [
    {
      name: "plain",
      raceFault: { kind: "lost-reply", after: 1 },
      expectations: [
        { faults: {}, breaks: [] },
        { faults: { "lost-reply": 1 }, breaks: ["check"] },
      ],
    },
    {
      name: "idempotent",
      raceFault: { kind: "lost-reply", after: 1 },
      strategy: { en: "Script with a request id", zh: "带请求 ID 的脚本" },
      expectations: [{ faults: { "lost-reply": 1 }, breaks: [] }],
    },
  ],
  stepThreads: 2,
  challengeVariant: "plain",
  faults: { "lost-reply": 1 },
  fix: { lesson: "retry-twice", variant: "idempotent", faults: { "lost-reply": 1 } },
} satisfies LessonPlan;
