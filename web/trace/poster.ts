/** A chart with its title and key, as a picture that needs no stylesheet, for slides. */
import type { Scene } from "./layout/scene.ts";

export interface Heading {
  readonly title: string;
  readonly headline: string;
  readonly sentence: string;
}

/** A chart wider than this is cut into rows, like a line of music. */
export const ROW_WIDTH = 1200;
export const MOST_ROWS = 4;
/** Each row repeats this much of the one above, so that a label on the cut is whole in one of them. */
const OVERLAP = 110;
const ROW_GAP = 14;
const SAMPLE_WIDTH = 26;

export const widthOfRows = (rows: number, gutter: number) =>
  ROW_WIDTH + (rows - 1) * (ROW_WIDTH - gutter - OVERLAP);

const SVG = "http://www.w3.org/2000/svg";
const MARGIN = 20;
const PAINT = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-width",
  "stroke-opacity",
  "stroke-dasharray",
  "stroke-linecap",
  "stroke-linejoin",
];
const TYPE = ["font-family", "font-size", "font-weight", "text-anchor"];
/** Browsers refuse a canvas with a side much longer than this. */
const LONGEST_PNG_SIDE = 16_000;

function element(
  name: string,
  attributes: Readonly<Record<string, string | number>>,
  ...children: (Node | string)[]
) {
  const made = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  made.append(...children);
  return made;
}

/** Slide programs read attributes far better than CSS, and ignore `dominant-baseline`. */
function copyOf(original: Element): Element {
  const style = getComputedStyle(original);
  const isText = original.tagName === "text";
  const properties = original.tagName === "g" ? ["opacity"] : isText ? [...PAINT, ...TYPE] : PAINT;
  const attributes = Object.fromEntries([
    ...[...original.attributes]
      .filter(({ name }) => !/^(class|data-)/.test(name))
      .map(({ name, value }) => [name, value]),
    ...properties.map((name) => [name, style.getPropertyValue(name)]),
    ...(isText ? [["dy", Number.parseFloat(style.fontSize) * 0.35]] : []),
  ]);
  // XML has no way to write control characters.
  const children = isText
    ? [(original.textContent ?? "").replace(/\p{Cc}/gu, " ")]
    : [...original.children].map(copyOf);
  return element(original.tagName, attributes, ...children);
}

function rulerFor(font: string): (text: string) => number {
  const context = document.createElement("canvas").getContext("2d");
  if (context) context.font = font;
  return (text) => context?.measureText(text).width ?? 0;
}

function wrap(text: string, widthOf: (text: string) => number, width: number): string[] {
  const lines = [""];
  for (const word of text.replace(/\p{Cc}/gu, " ").split(/(?<= )|(?=\p{Script=Han})/u)) {
    if (widthOf(lines.at(-1) + word) > width) lines.push(word);
    else lines[lines.length - 1] += word;
  }
  return lines;
}

/** Builds the picture from top to bottom. */
class Sheet {
  readonly parts: Element[] = [];
  bottom = MARGIN;

  constructor(private readonly style: CSSStyleDeclaration) {}

  paragraph(text: string, size: number, weight = 400): void {
    for (const line of wrap(text, rulerFor(`${weight} ${size}px ${this.style.fontFamily}`), ROW_WIDTH)) {
      this.bottom += size * 1.4;
      this.text(line, MARGIN, size, weight);
    }
  }

  /** `layers` are shown from `from` on, to the right of the lanes' names. */
  chartRow(
    layers: readonly Element[],
    names: readonly Element[],
    { frame, height }: Scene,
    from: number,
  ): void {
    const [x, y] = [MARGIN, this.bottom + ROW_GAP];
    const copies = (parts: readonly Element[]) => parts.map((part) => part.cloneNode(true));
    const viewBox = `${from} 0 ${ROW_WIDTH} ${height}`;
    this.parts.push(
      element("svg", { x, y, width: ROW_WIDTH, height, viewBox }, ...copies(layers)),
      element("svg", { x, y, width: frame.left, height }, ...copies(names)),
    );
    this.bottom = y + height;
  }

  key(entries: Iterable<Element>): void {
    const widthOf = rulerFor(`13px ${this.style.fontFamily}`);
    let x = Number.POSITIVE_INFINITY;
    for (const entry of entries) {
      const label = entry.textContent ?? "";
      const width = SAMPLE_WIDTH + widthOf(label);
      if (x + width > MARGIN + ROW_WIDTH) {
        x = MARGIN;
        this.bottom += 24;
      }
      const sample = [...entry.querySelectorAll("svg > *")].map(copyOf);
      this.parts.push(element("g", { transform: `translate(${x} ${this.bottom - 12})` }, ...sample));
      this.text(label, x + SAMPLE_WIDTH, 13, 400);
      x += width + 18;
    }
  }

  private text(text: string, x: number, size: number, weight: number): void {
    const { color: fill, fontFamily } = this.style;
    const type = { "font-family": fontFamily, "font-size": size, "font-weight": weight };
    this.parts.push(element("text", { x, y: this.bottom, fill, ...type }, text));
  }
}

/** `drawn` holds the rendered chart of `scene` and its key. What comes after `cursor` is left blank. */
export function poster(drawn: HTMLElement, scene: Scene, cursor: number, heading: Heading): Blob {
  const style = getComputedStyle(drawn);
  const fill = style.backgroundColor;
  const copies = (selector: string) => [...drawn.querySelectorAll(selector)].map(copyOf);
  const { frame, width, height } = scene;
  const ended = cursor >= frame.analysis.trace.events.length;
  const veil = ended ? [] : [element("rect", { x: frame.xOf(cursor - 1), width, height, fill })];
  const layers = [...copies(".backdrop > *"), ...veil, ...copies(".chart > :not(.gutter)")];

  const sheet = new Sheet(style);
  sheet.paragraph(heading.title, 15);
  sheet.paragraph(heading.headline, 22, 700);
  sheet.paragraph(heading.sentence, 16);
  for (let row = 1; row === 1 || widthOfRows(row - 1, frame.left) < width - 1; row++) {
    sheet.chartRow(layers, copies(".gutter"), scene, widthOfRows(row, frame.left) - ROW_WIDTH);
  }
  sheet.key(drawn.querySelectorAll(".legend li"));

  const size = { width: ROW_WIDTH + 2 * MARGIN, height: Math.ceil(sheet.bottom + MARGIN) };
  const picture = element(
    "svg",
    { ...size, viewBox: `0 0 ${size.width} ${size.height}` },
    element("title", {}, heading.title.replace(/\p{Cc}/gu, " ")),
    element("rect", { ...size, fill }),
    ...sheet.parts,
  );
  return new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });
}

export async function asPng(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = Math.min(2, LONGEST_PNG_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
