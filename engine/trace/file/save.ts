import type { Trace } from "../trace.ts";

/** JSON with one event on each line, so that a trace can be read, searched and compared as text. */
export function serialiseTrace({ format, version, events, ...rest }: Trace): string {
  const fields = Object.entries({ format, version, ...rest })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `"${name}": ${JSON.stringify(value)},\n`);
  return `{\n${fields.join("")}"events": [\n${events.map((event) => JSON.stringify(event)).join(",\n")}\n]\n}\n`;
}

export function traceFileName({ subject: { origin } }: Trace, extension = "json"): string {
  const name =
    origin.kind === "lesson"
      ? [...new Set([origin.lesson, origin.variant])].join("-")
      : origin.name.replace(/^.*[\\/]|\.\w+$/g, "");
  return `${name.replace(/[^\p{L}\p{N}_-]+/gu, "-").slice(0, 80) || "scenario"}.trace.${extension}`;
}
