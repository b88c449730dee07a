import { serialiseTrace, traceFileName } from "../../engine/trace/file/save.ts";
import { download } from "./download.ts";
import { asPng, poster } from "./poster.ts";
import type { Format } from "./SaveButtons.tsx";
import type { Moment, Telling } from "./telling.ts";

export async function save(format: Format, telling: Telling, moment: Moment, chart: HTMLElement | null) {
  const { trace } = telling.analysis;
  const name = traceFileName(trace, format);
  if (format === "json")
    return download(name, new Blob([serialiseTrace(trace)], { type: "application/json" }));
  if (!chart) return;
  const svg = poster(chart, telling.words.headline(moment.cursor), moment.sentence);
  download(name, format === "svg" ? svg : await asPng(svg));
}
