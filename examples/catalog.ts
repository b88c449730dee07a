import { fileURLToPath } from "node:url";
import type { FaultBudget } from "../engine/schedule/faults.ts";
import type { Property } from "../engine/trace/property.ts";

export interface Example {
  /** Its folder, which holds `broken.ts` and `repaired.ts`. */
  readonly name: string;
  /** Under these faults, the broken form breaks `property` and the repaired form holds. */
  readonly faults: FaultBudget;
  readonly property: Property;
}

export const EXAMPLES: readonly Example[] = [
  { name: "redlock-long-wait", faults: {}, property: "check" },
  { name: "redlock-late-reply", faults: { pause: 1 }, property: "check" },
  { name: "shared-watch", faults: {}, property: "check" },
  { name: "resent-incr", faults: { "lost-reply": 1 }, property: "check" },
  { name: "foreign-release", faults: { pause: 1 }, property: "foreign-release" },
  { name: "session-logout", faults: {}, property: "check" },
  { name: "mutex-refresh", faults: {}, property: "two-holders" },
  { name: "semaphore-refresh", faults: {}, property: "check" },
  { name: "job-queue", faults: { crash: 1 }, property: "check" },
  { name: "sliding-window", faults: {}, property: "check" },
  { name: "counting-semaphore", faults: { crash: 1 }, property: "stuck" },
  { name: "cache-aside", faults: {}, property: "check" },
  { name: "missed-message", faults: {}, property: "stuck" },
];

export function fileOf(name: string, form: "broken" | "repaired"): string {
  return fileURLToPath(new URL(`${name}/${form}.ts`, import.meta.url));
}
