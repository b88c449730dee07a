import { memo, useEffect, useMemo, useRef } from "react";
import { threadName } from "../../engine/trace/analysis/spelling.ts";
import { useMessages } from "../i18n/messages.ts";
import { highlight, type Span } from "./highlight.ts";
import { messages } from "./messages.ts";

export interface LineMark {
  readonly line: number;
  readonly thread: number;
}

/** The scenario's code, with the lines at which threads stand. */
export function SourceView({
  text,
  marks = [],
}: {
  readonly text: string;
  readonly marks?: readonly LineMark[];
}) {
  const t = useMessages(messages);
  const frame = useRef<HTMLElement>(null);
  const lines = useMemo(() => highlight(text.trimEnd()), [text]);
  const first = marks[0]?.line;

  useEffect(() => {
    const box = frame.current;
    const line = first && box?.querySelector<HTMLElement>(".current");
    if (!box || !line) return;
    const shown =
      line.offsetTop >= box.scrollTop &&
      line.offsetTop + line.offsetHeight <= box.scrollTop + box.clientHeight;
    if (!shown) box.scrollTop = line.offsetTop - box.clientHeight / 2;
  }, [first]);

  const gutterOf = (line: number) => {
    const [here, ...more] = marks.filter((mark) => mark.line === line);
    return here && threadName(here.thread) + (more.length > 0 ? "+" : "");
  };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section className="source" ref={frame} aria-label={t("code")} tabIndex={0}>
      <pre lang="en">
        {lines.map((spans, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a line is its number
          <Line key={index} spans={spans} number={index + 1} threads={gutterOf(index + 1)} />
        ))}
      </pre>
    </section>
  );
}

const Line = memo(
  ({ spans, number, threads }: { spans: Span[]; number: number; threads: string | undefined }) => (
    <span className={threads ? "source-line current" : "source-line"}>
      <span className="source-gutter">{threads ?? number}</span>
      {spans.map(({ kind, text }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a line's spans never change places
        <span key={index} className={`code-${kind}`}>
          {text}
        </span>
      ))}
    </span>
  ),
);
