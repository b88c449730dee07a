/** Saves a trace, or its chart as a picture that needs nothing of the page. Loaded on first use. */
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { analyse } from "../../engine/trace/analysis/analyse.ts";
import type { Narrator } from "../../engine/trace/analysis/narrator.ts";
import { serialiseTrace, traceFileName } from "../../engine/trace/file/save.ts";
import type { Trace } from "../../engine/trace/trace.ts";
import { Drawing } from "./chart/Drawing.tsx";
import { download } from "./download.ts";
import { frameOf, gutterFor } from "./layout/frame.ts";
import { marksOf, type Say } from "./layout/marks.ts";
import { type Axis, textWidth } from "./layout/place.ts";
import { sceneOf } from "./layout/scene.ts";
import { momentAt } from "./moment.ts";

export type Format = "json" | "svg" | "png";

export interface Picture {
  readonly trace: Trace;
  readonly words: Narrator;
  readonly t: Say;
  readonly cursor: number;
  readonly axis: Axis;
}

const WIDTH = { least: 1100, most: 4000 };
const MOST_LANES = 100;
const LINE = 20;
const PAINT = [
  ...[
    "fill",
    "fill-opacity",
    "stroke",
    "stroke-width",
    "stroke-opacity",
    "stroke-dasharray",
    "stroke-linecap",
    "paint-order",
  ],
  ...["font-family", "font-size", "font-weight", "text-anchor", "text-decoration-line", "dominant-baseline"],
];

export async function save(format: Format, picture: Picture): Promise<void> {
  const name = traceFileName(picture.trace, format);
  if (format === "json")
    return download(name, new Blob([serialiseTrace(picture.trace)], { type: "application/json" }));
  const svg = new Blob([svgOf(picture)], { type: "image/svg+xml" });
  download(name, format === "svg" ? svg : await pngOf(svg));
}

function wrapped(text: string, width: number): string[] {
  const lines = [""];
  for (const { segment } of new Intl.Segmenter(undefined, { granularity: "word" }).segment(text)) {
    if (textWidth(lines.at(-1) + segment) > width) lines.push("");
    lines[lines.length - 1] += segment;
  }
  return lines;
}

function svgOf({ trace, words, t, cursor, axis }: Picture): string {
  const analysis = analyse(trace);
  const marks = marksOf(analysis, words, t);
  const gutter = gutterFor(WIDTH.least);
  const labelled = sceneOf(analysis, marks, axis, WIDTH.least - gutter);
  const scene = labelled.width > WIDTH.most ? sceneOf(analysis, marks, "whole", WIDTH.most) : labelled;
  const width = scene.width + gutter;
  const frame = frameOf(scene, width, MOST_LANES);
  const { event, sentence, tone } = momentAt(analysis, marks, words, cursor);
  const hidden = trace.subject.threads - MOST_LANES;
  const lines = wrapped(
    hidden > 0 ? `${sentence} ${t("hiddenLanes", { count: hidden })}` : sentence,
    0.9 * width,
  );
  const top = 44 + LINE * lines.length;

  const stage = document.body.appendChild(
    Object.assign(document.createElement("div"), { className: "visually-hidden" }),
  );
  const root = createRoot(stage);
  flushSync(() =>
    root.render(
      <svg width={width} height={top + frame.height} viewBox={`0 0 ${width} ${top + frame.height}`}>
        <title>{words.headline(cursor)}</title>
        <rect width="100%" height="100%" fill="var(--surface)" />
        <text
          x={16}
          y={28}
          fontSize={18}
          fontWeight={700}
          fill={`var(--${tone === "plain" ? "text" : tone})`}
        >
          {words.headline(cursor)}
        </text>
        {lines.map((line, index) => (
          <text key={line} x={16} y={50 + LINE * index} fontSize={14} fill="var(--text)">
            {line}
          </text>
        ))}
        <g transform={`translate(0 ${top})`}>
          <Drawing
            {...{ scene, frame, words, t, cursor, width }}
            focus={event?.seq}
            zoom={1}
            left={0}
            top={0}
          />
        </g>
      </svg>,
    ),
  );
  const elements = [...stage.querySelectorAll("rect, path, circle, text")];
  const styles = elements.map((element) => {
    const computed = getComputedStyle(element);
    return PAINT.map((property) => `${property}:${computed.getPropertyValue(property)}`).join(";");
  });
  elements.forEach((element, index) => {
    element.removeAttribute("fill");
    element.setAttribute("style", styles[index] ?? "");
  });
  const text = new XMLSerializer().serializeToString(stage.firstElementChild as Element);
  root.unmount();
  stage.remove();
  return text;
}

async function pngOf(svg: Blob): Promise<Blob> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(2 * image.width, 2 * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
