import type { Scenario } from "../../engine/scenario/scenario.ts";
import { loadScenario, loadSource, loadTexts } from "../../lessons/catalog.ts";
import type { LessonTexts } from "../../lessons/texts.ts";
import { useLanguage } from "../i18n/messages.ts";
import { createLoader, useLoaded } from "./loader.ts";

export interface ScenarioFile {
  readonly scenario: Scenario;
  readonly code: string;
}

export const scenarioFiles = createLoader(async (lesson: string, variant: string): Promise<ScenarioFile> => {
  const [scenario, code] = await Promise.all([loadScenario(lesson, variant), loadSource(lesson, variant)]);
  return { scenario, code };
});

export const useScenarioFile = (lesson: string, variant: string) => useLoaded(scenarioFiles, lesson, variant);

const texts = createLoader(loadTexts);

/** After a switch of language, the old texts stay until the new ones arrive. */
export function useTexts(lesson: string): LessonTexts | undefined {
  const language = useLanguage();
  return useLoaded(texts, lesson, language) ?? texts.peek(lesson, language === "en" ? "zh" : "en");
}
