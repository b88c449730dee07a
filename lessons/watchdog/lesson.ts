import type { LessonPlan } from "../lesson.ts";

export default {
  title: { en: "The watchdog", zh: "看门狗" },
  variants: [
    { name: "fixed-lease", expectations: [{ faults: {}, breaks: ["check", "two-holders"] }] },
    {
      name: "watchdog",
      strategy: { en: "Lock with a watchdog", zh: "带看门狗的锁" },
      expectations: [
        { faults: {}, breaks: [] },
        { faults: { crash: 1 }, breaks: [] },
        { faults: { pause: 1 }, breaks: ["check", "two-holders"] },
      ],
    },
  ],
  stepThreads: 2,
  challengeVariant: "fixed-lease",
  faults: {},
  fix: { lesson: "watchdog", variant: "watchdog", faults: { crash: 1 } },
} satisfies LessonPlan;
