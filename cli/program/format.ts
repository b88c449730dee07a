import { programWording } from "../../engine/search/program/wording.ts";
import type { SearchReport } from "../../engine/search/report.ts";
import { type Colours, printable } from "../style.ts";

/** What the searches of a real program rest on. Nothing for any other scenario. */
export function programLines(
  reports: readonly SearchReport[],
  worst: SearchReport,
  colours: Colours,
): string[] {
  const { doubts, facts } = programWording("en", reports, worst);
  const lines = [...doubts.map((text) => colours.yellow(printable(text))), ...facts];
  return lines.length > 0 ? [lines.join("\n")] : [];
}
