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
}

const PLAN: readonly PlanEntry[] = [
  { faults: {} },
  { faults: {}, late: true, needs: ["timers"] },
  { faults: { crash: 1 } },
  { faults: { pause: 1 } },
  { faults: { "lost-reply": 1 } },
  ...NODE_FAULTS.map((fault): PlanEntry => ({ faults: { [fault]: 1 }, needs: ["nodes"] })),
];

/** Makes the plan's searches in order, until `enough` says so of a report. */
export async function followPlan(
  nodes: number,
  search: (planned: PlannedSearch) => Promise<SearchReport>,
  enough: (report: SearchReport) => boolean = () => false,
): Promise<SearchReport[]> {
  const reports: SearchReport[] = [];
  const met = new Set<Trait | "nodes">(nodes > 0 ? ["nodes"] : []);
  for (const { needs, ...planned } of PLAN) {
    if (needs && !needs.some((trait) => met.has(trait))) continue;
    const report = await search(planned);
    reports.push(report);
    if (enough(report)) break;
    for (const trait of report.traits) met.add(trait);
  }
  return reports;
}
