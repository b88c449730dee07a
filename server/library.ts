/** What `import … from "racelab"` gives. */
export type { Bounds, Counterexample, Limits, OutcomeCount, SearchReport } from "../engine/explore/report.ts";
export { InputError } from "../engine/scenario/errors.ts";
export type { EndContext, SetupContext, ThreadContext } from "../engine/scenario/scenario.ts";
export type { FaultBudget } from "../engine/schedule/faults.ts";
export type { Trace, Verdict } from "../engine/trace/trace.ts";
export { type Exploration, type ExploreOptions, explore } from "./files/exploration.ts";
export { defineScenario, type FileScenario as Scenario } from "./files/file-scenario.ts";
