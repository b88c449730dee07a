/** The chart on screen as a picture that needs no stylesheet, for slides. */

const SVG = "http://www.w3.org/2000/svg";
const MARGIN = 20;
const LINE = 21;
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
/** Browsers refuse a canvas much wider than this. */
const WIDEST_PNG = 16_000;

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

function wrap(text: string, font: string, width: number): string[] {
  const ruler = document.createElement("canvas").getContext("2d");
  if (ruler) ruler.font = font;
  const lines = [""];
  for (const word of text.replace(/\p{Cc}/gu, " ").split(/(?<= )|(?=\p{Script=Han})/u)) {
    if ((ruler?.measureText(lines.at(-1) + word).width ?? 0) > width) lines.push(word);
    else lines[lines.length - 1] += word;
  }
  return lines;
}

/** Covers what has not happened yet, as on screen. */
function veilOf(chart: HTMLElement, width: number, height: number, fill: string): Element[] {
  const veil = chart.querySelector(".veil:not([hidden])")?.getBoundingClientRect();
  const whole = chart.querySelector("svg")?.getBoundingClientRect();
  if (!veil || !whole) return [];
  const x = ((veil.left - whole.left) / whole.width) * width;
  return [element("rect", { x, width: width - x, height, fill })];
}

export function poster(chart: HTMLElement, headline: string, sentence: string): Blob {
  const layers = [...chart.querySelectorAll("svg")];
  const { width = 0, height = 0 } = layers[0]?.viewBox.baseVal ?? {};
  const [backdrop = [], front = []] = layers.map((layer) => [...layer.children].map(copyOf));
  const { color, backgroundColor, fontFamily } = getComputedStyle(chart);
  const lines = wrap(sentence, `15px ${fontFamily}`, Math.min(width, 1000));
  const top = MARGIN + (lines.length + 2) * LINE;
  const size = { width: Math.ceil(width + 2 * MARGIN), height: Math.ceil(top + height + MARGIN) };
  const type = { x: MARGIN, fill: color, "font-family": fontFamily };
  const picture = element(
    "svg",
    { ...size, viewBox: `0 0 ${size.width} ${size.height}` },
    element("rect", { ...size, fill: backgroundColor }),
    element(
      "text",
      { ...type, y: MARGIN + 16, "font-size": 20, "font-weight": 700 },
      headline.replace(/\p{Cc}/gu, " "),
    ),
    ...lines.map((line, index) =>
      element("text", { ...type, y: MARGIN + (index + 2) * LINE, "font-size": 15 }, line),
    ),
    element(
      "g",
      { transform: `translate(${MARGIN} ${top})` },
      ...backdrop,
      ...veilOf(chart, width, height, backgroundColor),
      ...front,
    ),
  );
  return new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });
}

export async function asPng(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = Math.min(2, WIDEST_PNG / image.width);
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
