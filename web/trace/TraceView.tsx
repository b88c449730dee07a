import { type ReactNode, useCallback, useMemo, useRef, useState } from "react";
import { analyse } from "../../engine/trace/analysis/analyse.ts";
import type { Place } from "../../engine/trace/event.ts";
import type { Trace } from "../../engine/trace/trace.ts";
import { useShortcuts } from "../app/shortcuts.ts";
import { useMessages } from "../i18n/messages.ts";
import { Chart } from "./chart/Chart.tsx";
import { marksOf } from "./layout/marks.ts";
import type { Axis } from "./layout/place.ts";
import { stopsOf } from "./layout/scene.ts";
import { messages } from "./messages.ts";
import { momentAt } from "./moment.ts";
import { EventTable } from "./panels/EventTable.tsx";
import { Inspector } from "./panels/Inspector.tsx";
import { Story } from "./panels/Story.tsx";
import { Transport } from "./panels/Transport.tsx";
import { Verdict } from "./panels/Verdict.tsx";
import { usePlayback } from "./playback.ts";
import { SourceView } from "./SourceView.tsx";
import { TraceFrame } from "./TraceFrame.tsx";
import { useNarrator } from "./words.ts";

export interface TraceViewProps {
  /** It may grow or shrink. Give each run a React key of its own. */
  readonly trace: Trace;
  /** The scenario's text, unless the trace carries it. */
  readonly source?: string | undefined;
  /** How many events have happened. Without it the view keeps its own. */
  readonly cursor?: number | undefined;
  readonly onCursor?: ((cursor: number) => void) | undefined;
  readonly autoplay?: boolean | undefined;
  /** Above the verdict, above the code, and beside the export buttons. */
  readonly lead?: ReactNode;
  readonly side?: ReactNode;
  readonly actions?: ReactNode;
  /** Only the verdict and the whole chart. */
  readonly compact?: boolean | undefined;
  /** Whether the page's keys drive it. */
  readonly keys?: boolean | undefined;
  /** Marked in the code instead of the cursor's line. */
  readonly lines?: readonly { readonly thread: number; readonly place: Place }[] | undefined;
}

/** One trace, explained and drawn. Everything in it follows one cursor. */
export function TraceView(props: TraceViewProps) {
  const { trace, compact = false, keys = !compact, autoplay = false } = props;
  const t = useMessages(messages);
  const words = useNarrator(trace);
  const analysis = analyse(trace);
  const marks = useMemo(() => marksOf(analysis, words, t), [analysis, words, t]);
  const stops = useMemo(() => stopsOf(marks, trace.events.length), [marks, trace]);
  const growing = trace.mode === "race" && !trace.ending;
  const playback = usePlayback({ stops, growing, autoplay, cursor: props.cursor, onCursor: props.onCursor });
  const { cursor, playing, back, forward, seekStop, last } = playback;
  const moment = useMemo(() => momentAt(analysis, marks, words, cursor), [analysis, marks, words, cursor]);
  const { event } = moment;

  // A race that held has no one place to look at, so it comes to rest on the whole of it.
  const [chosenAxis, setAxis] = useState<Axis>();
  const resting = trace.mode === "race" && trace.verdict === "holds" && cursor === trace.events.length;
  const axis = chosenAxis ?? (compact || resting ? "whole" : "order");

  const latestShow = useRef(playback.show);
  latestShow.current = playback.show;
  const onPick = useCallback((seq: number) => latestShow.current(seq), []);
  const ends = { Home: () => seekStop(0), End: () => seekStop(last) };
  useShortcuts(
    keys
      ? {
          " ": playback.toggle,
          ArrowLeft: back,
          PageUp: back,
          ArrowRight: forward,
          PageDown: forward,
          ...ends,
        }
      : {},
  );

  const shared = { analysis, words, t };
  const picture = (
    <div
      className="trace card"
      data-verdict={trace.verdict}
      data-cursor={cursor}
      data-events={trace.events.length}
    >
      <Verdict {...shared} {...{ cursor, moment, playing }} />
      <Chart {...shared} {...{ marks, axis, cursor, onPick }} focus={event?.seq} />
      {!compact && (
        <Transport
          {...{ playback, t, axis }}
          onAxis={setAxis}
          firstError={analysis.findings.find(({ tone }) => tone === "bad")?.seq}
        />
      )}
    </div>
  );
  if (compact) return picture;

  const { origin } = trace.subject;
  const standing = props.lines?.length
    ? props.lines
    : event && "place" in event && event.place
      ? [{ thread: event.thread, place: event.place }]
      : [];
  const file = standing[0]?.place.file;
  const code = origin.kind === "file" ? (origin.sources[file ?? origin.name] ?? props.source) : props.source;
  const lineMarks = standing.flatMap(({ thread, place }) =>
    place.file === file ? { thread, line: place.line } : [],
  );
  const side = (
    <>
      {props.side}
      {file && <p className="small muted mono">{file}</p>}
      {code !== undefined && <SourceView text={code} marks={lineMarks} />}
      <Inspector {...shared} {...{ cursor, event }} />
    </>
  );
  return (
    <TraceFrame side={side}>
      {props.lead}
      {picture}
      <div className="trace-actions row">
        {props.actions}
        {trace.events.length > 0 &&
          (["json", "svg", "png"] as const).map((format) => (
            <button
              key={format}
              type="button"
              className="button small quiet"
              onClick={async () =>
                (await import("./export.tsx")).save(format, { trace, words, t, cursor, axis })
              }
            >
              {t(format)}
            </button>
          ))}
      </div>
      <Story {...shared} onPick={onPick} />
      <EventTable {...shared} current={event?.seq} onPick={onPick} />
    </TraceFrame>
  );
}
