import { memo, useEffect, useMemo, useRef } from "react";
import { useMessages } from "../i18n/messages.ts";
import { CodeLine } from "./CodeLine.tsx";
import { highlight, type Span } from "./highlight.ts";
import { messages } from "./messages.ts";
import "./source.css";

export interface LineMark {
  readonly line: number;
  readonly label: string;
  readonly bad?: boolean;
}

interface LineProps {
  readonly spans: readonly Span[];
  readonly label: string;
  readonly bad: boolean;
}

const Line = memo(({ spans, label, bad }: LineProps) => (
  <div className="source-line" data-marked={label ? (bad ? "bad" : "current") : undefined}>
    <CodeLine as="code" spans={spans} />
    {label && <b>{label}</b>}
  </div>
));

/** Characters. A mark's label takes the place of the line's number. */
const GUTTER = 3;

export function SourceView({
  text,
  marks = [],
}: {
  readonly text: string;
  readonly marks?: readonly LineMark[];
}) {
  const t = useMessages(messages);
  const lines = useMemo(() => highlight(text.trimEnd()), [text]);
  const box = useRef<HTMLElement>(null);
  const focus = marks.at(-1)?.line;

  useEffect(() => {
    const view = box.current;
    const line = focus && lines[focus - 1] && view?.children[focus - 1];
    if (!view || !(line instanceof HTMLElement)) return;
    const top = line.offsetTop - view.scrollTop;
    if (top < 0 || top + line.offsetHeight > view.clientHeight)
      view.scrollTop = line.offsetTop - view.clientHeight / 2;
  }, [focus, lines]);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section ref={box} className="source" aria-label={t("source")} tabIndex={0}>
      {lines.map((spans, index) => {
        const here = marks.filter(({ line }) => line === index + 1);
        const labels = [...new Set(here.map(({ label }) => label))];
        const label =
          labels.length > 2 || labels.join("").length > GUTTER ? `${labels[0]}+` : labels.join("");
        // biome-ignore lint/suspicious/noArrayIndexKey: a line's number is its identity
        return <Line key={index} spans={spans} label={label} bad={here.some(({ bad }) => bad)} />;
      })}
    </section>
  );
}
