import type { LessonPlan } from "../lesson.ts";

export default {
  title: { en: "SETNX, then EXPIRE", zh: "先 SETNX，再 EXPIRE" },
  variants: [
    {
      name: "two-commands",
      raceFault: { kind: "crash", after: 1 },
      expectations: [
        { faults: {}, breaks: [] },
        { faults: { crash: 1 }, breaks: ["check"] },
      ],
    },
    {
      name: "atomic",
      raceFault: { kind: "crash", after: 1 },
      expectations: [{ faults: { crash: 1 }, breaks: [] }],
    },
  ],
  stepThreads: 2,
  challengeVariant: "two-commands",
  faults: { crash: 1 },
  fix: { lesson: "setnx-expire", variant: "atomic", faults: { crash: 1 } },
} satisfies LessonPlan;
