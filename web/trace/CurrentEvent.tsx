import { threadName } from "../../engine/trace/analysis/spelling.ts";
import { milliseconds } from "./layout/axis.ts";
import type { Presentation } from "./presentation.ts";

interface Props {
  readonly presentation: Presentation;
  readonly seq: number | undefined;
  readonly opened: ReadonlySet<number>;
  onToggle(seq: number): void;
}

const MOST_CALLS = 50;

/** The event at the cursor in full, with the calls inside it if it is a script or a transaction. */
export function CurrentEvent({ presentation: { analysis, words, t }, seq = -1, opened, onToggle }: Props) {
  const event = analysis.trace.events[seq];
  const inner = event?.kind === "command" ? event.inner : undefined;
  return (
    <div className="current-event">
      {event && (
        <p className="row">
          <span className="muted">{milliseconds(analysis.clock[seq] ?? 0)}</span>
          {"thread" in event && <b>{threadName(event.thread)}</b>}
          <code>{words.eventWithEffect(event)}</code>
          {event.approximate && <span className="muted">{t("approximate")}</span>}
          {inner && (
            <button
              type="button"
              className="button small"
              aria-expanded={opened.has(seq)}
              onClick={() => onToggle(seq)}
            >
              {t("inside", { count: inner.length })}
            </button>
          )}
        </p>
      )}
      {inner && opened.has(seq) && (
        <pre>
          {inner.slice(0, MOST_CALLS).map(words.exchange).join("\n")}
          {inner.length > MOST_CALLS && "\n…"}
        </pre>
      )}
    </div>
  );
}
