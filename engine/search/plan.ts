/** The searches that are made when no faults are named. Each has a report of its own. */
import { type FaultBudget, NODE_FAULTS } from "../schedule/faults.ts";
import type { SearchReport } from "./report.ts";
import type { Trait } from "./traits.ts";

export interface PlannedSearch {
  readonly faults: FaultBudget;
  readonly late?: boolean;
}

interface PlanEntry extends PlannedSearch {
  /** It is made only if the code met one of these in an earlier search, or the scenario has extra nodes. */
  readonly needs?: readonly (Trait | "nodes")[];
  /** It is made before the others, since it is the likeliest to decide the verdict. */
  readonly early?: true;
}

const PLAN: readonly PlanEntry[] = [
  { faults: {}, early: true },
  { faults: { crash: 1 } },
  { faults: { pause: 1 }, early: true },
  { faults: { "lost-reply": 1 } },
  { faults: { "failed-command": 1 } },
  { faults: { disconnect: 1 }, needs: ["watch", "subscription"] },
  ...NODE_FAULTS.map((fault): PlanEntry => ({ faults: { [fault]: 1 }, needs: ["nodes"] })),
  { faults: {}, late: true, needs: ["timers"] },
];

/** Makes the plan's searches until `enough` says so of a report. The reports come in the plan's order. */
export async function followPlan(
  nodes: number,
  search: (planned: PlannedSearch) => Promise<SearchReport>,
  enough: (report: SearchReport) => boolean = () => false,
): Promise<SearchReport[]> {
  const reports = new Map<PlanEntry, SearchReport>();
  const met = new Set<Trait | "nodes">(nodes > 0 ? ["nodes"] : []);
  for (const entry of new Set([...PLAN.filter(({ early }) => early), ...PLAN])) {
    const { faults, late = false, needs } = entry;
    if (needs && !needs.some((trait) => met.has(trait))) continue;
    const report = await search({ faults, late });
    reports.set(entry, report);
    if (enough(report)) break;
    for (const trait of report.traits) met.add(trait);
  }
  return PLAN.flatMap((entry) => reports.get(entry) ?? []);
}
