import { FAULTS, type FaultBudget } from "../../engine/schedule/faults.ts";
import { type Language, translator } from "../../engine/text/catalog.ts";
import { messages } from "./messages.ts";

export const listInWords = (items: readonly string[], language: Language) =>
  new Intl.ListFormat(language).format(items);

/** "no faults", or "at most 1 crash and 2 pauses". */
export function budgetInWords(budget: FaultBudget, language: Language): string {
  const t = translator(messages, language);
  const faults = FAULTS.flatMap((fault) =>
    budget[fault] ? t(`${fault}Count`, { count: budget[fault] }) : [],
  );
  return faults.length > 0 ? t("atMost", { faults: listInWords(faults, language) }) : t("noFaults");
}
