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
  ],
  stepThreads: 2,
  challengeVariant: "default",
  faults: { failover: 1 },
  fix: { lesson: "redlock", variant: "default", faults: { "node-down": 1 } },
} satisfies LessonPlan;
