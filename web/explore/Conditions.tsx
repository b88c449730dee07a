import type { Schedule } from "../../engine/schedule/move.ts";
import { searchWording } from "../../engine/search/wording/wording.ts";
import { useLanguage } from "../i18n/messages.ts";

interface Props {
  readonly schedule: Schedule | undefined;
  readonly delayMs?: number;
}

/** When a schedule starts, and the draws, clocks and delay that it needs. Nothing for the plain case. */
export function Conditions({ schedule, delayMs }: Props) {
  const sentences = searchWording(useLanguage()).conditions(schedule, delayMs);
  if (sentences.length === 0) return null;
  return (
    <p className="small" data-testid="conditions">
      {sentences.join(" ")}
    </p>
  );
}
