import type { LessonPlan } from "../lesson.ts";

export default {
  title: { en: "A lock with SET NX", zh: "用 SET NX 加锁" },
  variants: [
    {
      name: "default",
      strategy: { en: "SET NX lock", zh: "SET NX 锁" },
      expectations: [
        { faults: {}, breaks: [] },
        { faults: { crash: 1 }, breaks: [] },
        { faults: { pause: 1 }, breaks: ["check", "two-holders"] },
      ],
    },
  ],
  stepThreads: 2,
  challengeVariant: "default",
  faults: { pause: 1 },
  fix: {
    lesson: "lua-atomic",
    variant: "default",
    faults: { pause: 1 },
    raceFault: { kind: "pause", after: 1, ms: 2100 },
  },
} satisfies LessonPlan;
