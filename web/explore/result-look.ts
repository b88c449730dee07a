import type { Property } from "../../engine/trace/property.ts";
import type { Verdict } from "../../engine/trace/trace.ts";

const LOOKS = {
  holds: { name: "rightRow", tone: "good", icon: "check" },
  broken: { name: "wrongRow", tone: "bad", icon: "cross" },
  incomplete: { name: "undecidedRow", tone: "warn", icon: "stop" },
} as const;

/** How to label runs with one verdict. They are called right only where a `check` has judged their result. */
export function lookOf(verdict: Verdict, judgedBy: readonly Property[], failsCheck = false) {
  if (verdict !== "holds" || judgedBy.includes("check")) return LOOKS[verdict];
  return { name: "rulesKeptRow", tone: failsCheck ? "warn" : "muted", icon: undefined } as const;
}
