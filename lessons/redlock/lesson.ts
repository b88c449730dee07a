import type { LessonPlan } from "../lesson.ts";

const PAUSE_AFTER_READING = {
  kind: "pause",
  after: 4,
  command: "GET",
  ms: 700,
  params: { timeout: 2000 },
} as const;

export default {
  title: { en: "Redlock", zh: "Redlock" },
  variants: [
    {
      name: "default",
      raceFault: PAUSE_AFTER_READING,
      strategy: { en: "Redlock", zh: "Redlock" },
      expectations: [
        { faults: {}, breaks: [] },
        { faults: { "node-down": 1 }, breaks: [] },
        { faults: { "clock-jump": 1 }, breaks: ["check", "two-holders"] },
        { faults: { pause: 1 }, breaks: ["check", "two-holders"] },
        { faults: { "node-down": 1 }, params: { timeout: 2000 }, breaks: [] },
      ],
    },
    {
      name: "fenced",
      raceFault: PAUSE_AFTER_READING,
      expectations: [{ faults: { pause: 1 }, breaks: [] }],
    },
  ],
  stepThreads: 2,
  challengeVariant: "default",
  faults: { "clock-jump": 1 },
  fix: { lesson: "redlock", variant: "fenced", faults: { "clock-jump": 1 } },
} satisfies LessonPlan;
