import type { LessonPlan } from "../lesson.ts";

export default {
  title: { en: "The limit that never lifts", zh: "永不解除的限流" },
  variants: [
    {
      name: "incr-then-expire",
      raceFault: { kind: "crash", after: 1, reply: 1 },
      expectations: [
        { faults: {}, breaks: [] },
        { faults: { crash: 1 }, breaks: ["check"] },
      ],
    },
    {
      name: "script",
      raceFault: { kind: "crash", after: 1, reply: 1 },
      expectations: [{ faults: { crash: 1 }, breaks: [] }],
    },
  ],
  stepThreads: 2,
  challengeVariant: "incr-then-expire",
  faults: { crash: 1 },
  fix: { lesson: "rate-limit", variant: "script", faults: { crash: 1 } },
} satisfies LessonPlan;
