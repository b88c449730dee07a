import type { CSSProperties } from "react";
import type { Span } from "./highlight.ts";

interface Props {
  readonly as: "code" | "span" | "ins" | "del";
  readonly spans: readonly Span[];
}

/** A coloured line. `--indent` is where its continuation hangs if it wraps. */
export function CodeLine({ as: Element, spans }: Props) {
  const indent = spans
    .map(({ text }) => text)
    .join("")
    .search(/\S|$/);
  return (
    <Element style={{ "--indent": `${indent + 2}ch` } as CSSProperties}>
      {spans.map(({ kind, text }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a span has no identity but its place
        <span key={index} className={`code-${kind}`}>
          {text}
        </span>
      ))}
    </Element>
  );
}
