import type { LessonPlan } from "../lesson.ts";

export default {
  title: { en: "Redlock", zh: "Redlock" },
  variants: [
    {
      name: "default",
      raceFault: { kind: "pause", after: 4, command: "GET", ms: 700, params: { timeout: 2000 } },
      strategy: { en: "Redlock", zh: "Redlock" },
      expectations: [
        { faults: {}, breaks: [] },
        { faults: { "node-down": 1 }, breaks: [] },
        { faults: { "clock-jump": 1 }, breaks: ["check", "two-holders"] },
        { faults: { pause: 1 }, breaks: ["check", "two-holders"] },
        { faults: { "node-down": 1 }, params: { timeout: 2000 }, breaks: [] },
      ],
    },
  ],
  stepThreads: 2,
  challengeVariant: "default",
  faults: { "clock-jump": 1 },
  fix: { lesson: "fencing", variant: "read-and-write", faults: { pause: 1 } },
} satisfies LessonPlan;
