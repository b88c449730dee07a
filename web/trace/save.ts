import { serialiseTrace, traceFileName } from "../../engine/trace/file/save.ts";
import { download } from "./download.ts";
import { asPng, poster } from "./poster.ts";
import type { Moment, Presentation } from "./presentation.ts";

export type Format = "json" | "svg" | "png";

export async function save(
  format: Format,
  presentation: Presentation,
  moment: Moment,
  chart: HTMLElement | null,
) {
  const { trace } = presentation.analysis;
  const name = traceFileName(trace, format);
  if (format === "json")
    return download(name, new Blob([serialiseTrace(trace)], { type: "application/json" }));
  if (!chart) return;
  const svg = poster(chart, presentation.words.headline(moment.cursor), moment.sentence);
  download(name, format === "svg" ? svg : await asPng(svg));
}
