import { useState } from "react";
import type { Analysis } from "../../../engine/trace/analysis/analyse.ts";
import type { Narrator } from "../../../engine/trace/analysis/narrator.ts";
import { threadName } from "../../../engine/trace/analysis/spelling.ts";
import { colourOf } from "../chart/view.ts";
import type { Say } from "../layout/marks.ts";

const PAGE = 40;

interface Props {
  readonly analysis: Analysis;
  readonly words: Narrator;
  readonly t: Say;
  readonly current: number | undefined;
  readonly onPick: (seq: number) => void;
}

/** The chart's text equivalent. It shows one page of events: the cursor's, until another is asked for. */
export function EventTable({ analysis: { trace, findings }, words, t, current = 0, onPick }: Props) {
  const [open, setOpen] = useState(false);
  const [asked, setAsked] = useState<{ at: number; first: number }>();
  const first = asked?.at === current ? asked.first : current - (current % PAGE);
  const events = open ? trace.events.slice(first, first + PAGE) : [];
  const turn = (name: "earlier" | "later", to: number) => (
    <button
      type="button"
      className="button small"
      disabled={to < 0 || to >= trace.events.length}
      onClick={() => setAsked({ at: current, first: to })}
    >
      {t(name)}
    </button>
  );
  return (
    <details className="events card" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{t("events", { count: trace.events.length })}</summary>
      {open && (
        <table className="table">
          <thead>
            <tr>
              {(["number", "at", "thread", "event"] as const).map((name) => (
                <th key={name} scope="col">
                  {t(name)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {events.map((event) => (
              <tr key={event.seq} aria-current={event.seq === current || undefined}>
                <td>
                  <button
                    type="button"
                    className="button small quiet"
                    aria-label={t("showEvent", { number: event.seq + 1 })}
                    onClick={() => onPick(event.seq)}
                  >
                    {event.seq + 1}
                  </button>
                </td>
                <td>{Number(event.at.toFixed(2))}</td>
                <td>
                  {"thread" in event && (
                    <strong style={colourOf(event.thread)}>{threadName(event.thread)}</strong>
                  )}
                </td>
                <td className="mono">
                  {words.event(event)}
                  {event.kind === "command" && event.node > 0 && ` @${event.node}`}
                  {event.approximate && <span className="muted"> {t("approximate")}</span>}
                  {findings.some(({ seq, tone }) => seq === event.seq && tone === "bad") && (
                    <strong className="bad"> ✕</strong>
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {open && trace.events.length > PAGE && (
        <div className="row">
          {turn("earlier", first - PAGE)}
          {turn("later", first + PAGE)}
        </div>
      )}
    </details>
  );
}
