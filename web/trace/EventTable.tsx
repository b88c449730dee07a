import { useLayoutEffect, useRef, useState } from "react";
import { threadName } from "../../engine/trace/analysis/spelling.ts";
import { milliseconds } from "./layout/axis.ts";
import { type CursorState, figuresAt, type Presentation } from "./presentation.ts";

interface Props {
  readonly presentation: Presentation;
  readonly atCursor: CursorState;
  onSeek(cursor: number): void;
}

/** The height of a row in pixels. It must match the stylesheet. */
const ROW = 30;
const VISIBLE = 10;
const SPARE = 4;

function BalanceCell({
  presentation,
  cursor,
}: {
  readonly presentation: Presentation;
  readonly cursor: number;
}) {
  const figures = figuresAt(presentation, cursor);
  return (
    <td className={figures?.wrong ? "bad" : undefined}>
      {figures?.actual}
      {figures?.wrong && " ✕"}
    </td>
  );
}

/** Lists every event, as the text equivalent of the chart. Only the rows in view are rendered. */
export function EventTable({ presentation, atCursor, onSeek }: Props) {
  const { analysis, words, t } = presentation;
  const { clock, ledger } = analysis;
  const { events } = analysis.trace;
  const box = useRef<HTMLElement>(null);
  const [top, setTop] = useState(0);
  const [clicked, setClicked] = useState(-1);
  const current = clicked === atCursor.cursor - 1 ? clicked : (atCursor.current ?? 0);

  useLayoutEffect(() => {
    const view = box.current;
    if (!view) return;
    const first = view.scrollTop / ROW;
    if (current >= first && current < first + VISIBLE - 1) return;
    view.scrollTop = (current - VISIBLE / 2) * ROW;
    setTop(view.scrollTop);
  }, [current]);

  const from = Math.max(0, Math.min(Math.floor(top / ROW), events.length - VISIBLE) - SPARE);
  const rows = events.slice(from, from + VISIBLE + 2 * SPARE);
  const gap = (count: number) =>
    count > 0 && (
      <tbody aria-hidden="true">
        <tr style={{ height: count * ROW }} />
      </tbody>
    );
  const choose = (seq: number) => {
    setClicked(seq);
    onSeek(seq + 1);
  };

  return (
    <section
      ref={box}
      className="event-table"
      aria-label={t("table")}
      onScroll={({ currentTarget }) => setTop(currentTarget.scrollTop)}
    >
      <table className="table" aria-rowcount={events.length + 1}>
        <thead>
          <tr aria-rowindex={1}>
            <th scope="col">#</th>
            <th scope="col">{t("time")}</th>
            <th scope="col">{t("thread")}</th>
            {ledger && <th scope="col">{figuresAt(presentation, 0)?.name}</th>}
            <th scope="col">{t("event")}</th>
          </tr>
        </thead>
        {gap(from)}
        <tbody>
          {rows.map((event) => (
            <tr
              key={event.seq}
              aria-rowindex={event.seq + 2}
              aria-current={event.seq === current && atCursor.cursor > 0}
              className={event.seq < atCursor.cursor ? undefined : "muted"}
            >
              <td>{event.seq + 1}</td>
              <td>
                {event.approximate && "≈ "}
                {milliseconds(clock[event.seq] ?? 0)}
              </td>
              <td>{"thread" in event && threadName(event.thread)}</td>
              {ledger && <BalanceCell presentation={presentation} cursor={event.seq + 1} />}
              <td>
                <button type="button" onClick={() => choose(event.seq)}>
                  {words.eventWithEffect(event)}
                </button>
              </td>
            </tr>
          ))}
        </tbody>
        {gap(events.length - from - rows.length)}
      </table>
    </section>
  );
}
