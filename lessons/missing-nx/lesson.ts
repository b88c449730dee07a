import type { LessonPlan } from "../lesson.ts";

export default {
  title: { en: "The missing NX", zh: "漏掉的 NX" },
  variants: [
    { name: "upsert", expectations: [{ faults: {}, breaks: ["check", "two-holders"] }] },
    { name: "xx", expectations: [{ faults: {}, breaks: ["check"] }] },
    { name: "nx", expectations: [{ faults: {}, breaks: [] }] },
  ],
  stepThreads: 2,
  searchThreads: 4,
  challengeVariant: "upsert",
  faults: {},
  fix: { lesson: "missing-nx", variant: "nx", faults: {} },
} satisfies LessonPlan;
