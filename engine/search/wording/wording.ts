/** What a search assumed and what a counterexample needs, in the words that the command line and the page share. */
import type { Schedule } from "../../schedule/move.ts";
import { type Language, translator } from "../../text/catalog.ts";
import type { Assumption, Bounds, Counterexample } from "../report.ts";
import { en } from "./messages.en.ts";
import { zh } from "./messages.zh.ts";

/** Each unit's length in milliseconds, and the least count that is given in it. */
const UNITS = [
  ["day", 86_400_000, 3],
  ["hour", 3_600_000, 1],
  ["minute", 60_000, 1],
  ["second", 1000, 1],
] as const;

export function searchWording(language: Language) {
  const t = translator({ en, zh }, language);

  function duration(ms: number): string {
    const [unit, length] = UNITS.find(([, size, least]) => ms >= size * least) ?? ["millisecond", 1];
    return t(unit, { count: Math.round((100 * ms) / length) / 100 });
  }

  return {
    duration,
    assumption: (assumption: Assumption) => t(assumption),

    /** One sentence for each way in which a schedule departs from the plain case. */
    conditions(schedule: Schedule = [], delayMs = 0): string[] {
      const sentences = schedule.flatMap((move) => {
        if (move.kind === "start") return t("start", { duration: duration(move.ms) });
        return [];
      });
      return delayMs > 0 ? [...sentences, t("delay", { duration: duration(delayMs) })] : sentences;
    },

    beyondMaxDelay: ({ delayMs }: Counterexample, { maxDelayMs }: Bounds) =>
      t("beyond", { duration: duration(delayMs), bound: duration(maxDelayMs) }),
  };
}
