import { type Description, describedScenario } from "../../engine/thread/learned/described.ts";
import type { ProgramScenario } from "./session.ts";
import { nameOf, type Target } from "./target.ts";

export function scenarioOf(target: Target, description: Description): ProgramScenario {
  return { scenario: describedScenario(nameOf(target), description), target, isDescribed: true };
}
