import type { LessonPlan } from "../lesson.ts";

export default {
  title: { en: "One atomic script", zh: "一个原子脚本" },
  variants: [
    {
      name: "default",
      strategy: { en: "Lua script", zh: "Lua 脚本" },
      expectations: [
        { faults: {}, breaks: [] },
        { faults: { crash: 1 }, breaks: [] },
        { faults: { pause: 1 }, breaks: [] },
        { faults: { "lost-reply": 1 }, breaks: ["check"] },
      ],
    },
  ],
  stepThreads: 2,
  challengeVariant: "default",
  faults: { "lost-reply": 1 },
  fix: { lesson: "retry-twice", variant: "idempotent", faults: { "lost-reply": 1 } },
} satisfies LessonPlan;
