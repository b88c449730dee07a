import type { LessonPlan } from "../lesson.ts";

export default {
  title: { en: "A failover loses the lock", zh: "主从切换丢了锁" },
  variants: [
    {
      name: "default",
      raceFault: { kind: "failover", after: 2, nodes: [1] },
      expectations: [
        { faults: {}, breaks: [] },
        { faults: { failover: 1 }, breaks: ["check", "two-holders"] },
      ],
    },
    {
      name: "fenced",
      raceFault: { kind: "failover", after: 3, nodes: [1] },
      expectations: [
        { faults: { failover: 1 }, breaks: [] },
        { faults: { pause: 1 }, breaks: [] },
      ],
    },
  ],
  stepThreads: 2,
  challengeVariant: "default",
  faults: { failover: 1 },
  fix: { lesson: "failover", variant: "fenced", faults: { failover: 1 } },
} satisfies LessonPlan;
