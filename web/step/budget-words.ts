import { FAULTS, type FaultBudget } from "../../engine/schedule/faults.ts";
import { type Language, translator } from "../../engine/text/catalog.ts";
import { messages } from "./messages.ts";

/** Chinese sets Latin letters and digits off with a space, which `Intl` leaves out. */
export const listInWords = (items: readonly string[], language: Language) =>
  new Intl.ListFormat(language).format(items).replace(/(?<=\w)(?=和)|(?<=和)(?=\w)/g, " ");

/** "no faults", or "at most 1 crash and 2 pauses". */
export function budgetInWords(budget: FaultBudget, language: Language): string {
  const t = translator(messages, language);
  const faults = FAULTS.flatMap((fault) =>
    budget[fault] ? t(`${fault}Count`, { count: budget[fault] }) : [],
  );
  return faults.length > 0 ? t("atMost", { faults: listInWords(faults, language) }) : t("noFaults");
}
