export { defineScenario, type Scenario, type ThreadContext } from "../engine/scenario/scenario.ts";
