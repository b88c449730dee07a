import { useState } from "react";
import type { Finding } from "../../engine/trace/analysis/finding.ts";
import { countBefore } from "../../engine/trace/analysis/series.ts";
import { EventTable } from "./EventTable.tsx";
import type { CursorState, Presentation } from "./presentation.ts";
import { Story } from "./Story.tsx";
import "./particulars.css";

interface Props {
  readonly presentation: Presentation;
  readonly atCursor: CursorState;
  onFinding(finding: Finding): void;
  onSeek(cursor: number): void;
}

/** The list of findings and the event table. They lie below the chart, so they are loaded after it. */
export default function Particulars({ presentation, atCursor, onFinding, onSeek }: Props) {
  const [listed, setListed] = useState(false);
  return (
    <>
      <Story
        presentation={presentation}
        happened={countBefore(presentation.analysis.findings, atCursor.cursor, ({ seq }) => seq)}
        onFinding={onFinding}
      />
      <details className="card" onToggle={({ currentTarget }) => setListed(currentTarget.open)}>
        <summary className="eyebrow">
          {presentation.t("events", { count: presentation.analysis.trace.events.length })}
        </summary>
        {listed && <EventTable presentation={presentation} atCursor={atCursor} onSeek={onSeek} />}
      </details>
    </>
  );
}
