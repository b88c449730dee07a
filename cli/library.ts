/** What `import … from "racelab"` gives. */

export { InputError } from "../engine/scenario/errors.ts";
export type { EndContext, SetupContext, ThreadContext } from "../engine/scenario/scenario.ts";
export type { FaultBudget } from "../engine/schedule/faults.ts";
export type { Bounds, Counterexample, Limits, OutcomeCount, SearchReport } from "../engine/search/report.ts";
export type { Trace, Verdict } from "../engine/trace/trace.ts";
export { defineScenario, type FileScenario as Scenario } from "../runtime/node/file-scenario.ts";
export { type Exploration, type ExploreOptions, explore } from "./exploration.ts";
