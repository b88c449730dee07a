import type { LessonPlan } from "../lesson.ts";

export default {
  title: { en: "The work outlasts the lease", zh: "活没干完，锁先过期" },
  variants: [
    {
      name: "default",
      expectations: [
        { faults: {}, breaks: ["check", "two-holders"] },
        { faults: {}, params: { work: 100 }, breaks: [] },
      ],
    },
    {
      name: "renewed",
      expectations: [
        { faults: {}, breaks: [] },
        { faults: { crash: 1 }, breaks: [] },
      ],
    },
  ],
  stepThreads: 2,
  challengeVariant: "default",
  faults: {},
  fix: { lesson: "lease-expiry", variant: "renewed", faults: {} },
} satisfies LessonPlan;
